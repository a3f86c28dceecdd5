about: Whole results of tempfile, and its failures.
argv:
  - site.yml
lab:
  - throwaway
after: ls w | wc -l >count.log; rm -r w
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations]
        calls:
          - {state: file}
          - {state: directory, path: w, prefix: my-, suffix: .d}
        mistakes:
          - {path: nosuch}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - tempfile: "{{ item }}"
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
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) | regex_replace('([.-])[a-z0-9_]{8}([.\\x22\\x27])', '\\1RANDOM\\2') }}
          {% endfor %}
  w/: ''
