about: Whole results of assemble in a check, a first and a second run, and its failures.
argv:
  - site.yml
lab:
  - throwaway
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, src]
        calls:
          - {src: p, dest: w/a, mode: "0600"}
          - {src: p, dest: w/old, delimiter: '--\t-', ignore_hidden: true, backup: true}
          - {src: p, dest: w/c, regexp: conf$, validate: "grep -q two %s"}
          - {src: q, dest: w/d, remote_src: false, delimiter: "#\n", owner: daemon}
        mistakes:
          - {src: nosuch, dest: w/x}
          - {src: p/10, dest: w/x}
          - {src: p, dest: w/x, validate: "false %s"}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - assemble: "{{ item }}"
      loop: "{{ mistakes if round == 'mistakes' else calls }}"
      check_mode: "{{ round == 'check' }}"
      diff: "{{ round != 'second' }}"
      ignore_errors: true
      register: done
    - copy:
        dest: "{{ round }}.log"
        content: |
          {% for r in done.results %}
          {% set left_out = hidden + (['size'] if r.state | default('') == 'directory' else []) %}
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) | regex_replace('/[^"]*ansible-local[^"]*', 'CONTENT') }}
          {% endfor %}
  p/10: one
  p/2.conf: |
    two
  p/.h: |
    hidden
  p/d/x: x
  p/l:
    link: '10'
  files/q/a: a
  files/q/b: |
    b
  w/old: |
    old
