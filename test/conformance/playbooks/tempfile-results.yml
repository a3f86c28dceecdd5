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
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings]
        calls:
          - {state: file}
          - {state: directory, path: w, prefix: my-, suffix: .d}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second]
          loop_control: {loop_var: round}
  round.yml: |
    - tempfile: "{{ item }}"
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
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) | regex_replace('(ansible[.]|my-)\w{8}', '\1RANDOM') }}
          {% endfor %}
  w/: ''
expect:
  exit: 0
  recap:
    localhost: ok=8 changed=5 skipped=1
  files:
    check.log: |
      1 {"changed": false, "failed": false, "msg": "remote module (tempfile) does not support check mode", "skipped": true}
      2 {"changed": false, "failed": false, "msg": "remote module (tempfile) does not support check mode", "skipped": true}
    count.log: |
      2
    first.log: |
      1 {"changed": true, "failed": false, "gid": 0, "group": "root", "mode": "0600", "owner": "root", "path": "/tmp/ansible.RANDOM", "size": 0, "state": "file", "uid": 0}
      2 {"changed": true, "failed": false, "gid": 0, "group": "root", "mode": "0700", "owner": "root", "path": "$CASE/w/my-RANDOM.d", "state": "directory", "uid": 0}
    second.log: |
      1 {"changed": true, "failed": false, "gid": 0, "group": "root", "mode": "0600", "owner": "root", "path": "/tmp/ansible.RANDOM", "size": 0, "state": "file", "uid": 0}
      2 {"changed": true, "failed": false, "gid": 0, "group": "root", "mode": "0700", "owner": "root", "path": "$CASE/w/my-RANDOM.d", "state": "directory", "uid": 0}
    w/: null
