about: Whole results of slurp, and its failures.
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
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings]
        calls:
          - {src: w/a}
          - {path: w/e}
          - {src: w/none}
          - {src: w}
      tasks:
        - include_tasks: round.yml
          loop: [first]
          loop_control: {loop_var: round}
  round.yml: |
    - slurp: "{{ item }}"
      loop: "{{ mistakes if round == 'mistakes' else calls }}"
      check_mode: "{{ round == 'check' }}"
      diff: "{{ round in ['check', 'first'] }}"
      ignore_errors: true
      register: done
    - copy:
        dest: "{{ round }}.log"
        content: |
          {% for r in done.results %}
          {% set left_out = hidden + (['size'] if r.state | default('') == 'directory' else []) + (['diff'] if r is failed else []) %}
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) }}
          {% endfor %}
  w/a:
    base64: AP8KgA==
  w/e: ''
expect:
  exit: 0
  recap:
    localhost: ok=3 changed=1 ignored=1
  files:
    first.log: |
      1 {"changed": false, "content": "AP8KgA==", "encoding": "base64", "failed": false, "source": "w/a"}
      2 {"changed": false, "content": "", "encoding": "base64", "failed": false, "source": "w/e"}
      3 {"changed": false, "failed": true, "msg": "File not found: w/none"}
      4 {"changed": false, "failed": true, "msg": "Source is a directory and must be a file: w"}
