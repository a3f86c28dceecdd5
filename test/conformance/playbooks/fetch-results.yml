about: Whole results of fetch in a check, a first and a second run, and its failures.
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
        hidden: [invocation, item, ansible_loop_var, exception, deprecations]
        calls:
          - {src: w/a, dest: out}
          - {src: w/a, dest: out/old, flat: true}
          - {src: w/l, dest: out/flat/, flat: true, validate_checksum: false}
          - {src: w/none, dest: out, fail_on_missing: false}
          - {src: w/d, dest: out, fail_on_missing: false}
        mistakes:
          - {src: w/none, dest: out}
          - {src: w/d, dest: out}
          - {src: w/a, dest: out, flat: true}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - fetch: "{{ item }}"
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
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) | replace(d, '') }}
          {% endfor %}
  w/a: |
    a
  w/l:
    link: a
  w/d/: ''
  out/old: old
