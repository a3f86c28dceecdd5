about: What archive does with the formats that BusyBox also has.
argv:
  - site.yml
lab:
  - throwaway
after: (tar -tf s.tgz | sort; zcat one.gz) >lists.log; rm s.tgz one.gz
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings, size, archived]
        calls:
          - {path: s/, dest: s.tgz}
          - {path: one}
      tasks:
        - include_tasks: round.yml
          loop: [first, second]
          loop_control: {loop_var: round}
  round.yml: |
    - community.general.archive: "{{ item }}"
      loop: "{{ mistakes if round == 'mistakes' else calls }}"
      check_mode: "{{ round == 'check' }}"
      ignore_errors: true
      register: done
    - copy:
        dest: "{{ round }}.log"
        content: |
          {% for r in done.results %}
          {% set left_out = hidden + (['size'] if r.state | default('') == 'directory' else []) + (['diff'] if r is failed else []) %}
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) }}
          {% endfor %}
  s/a: |
    a
  s/b: |
    b
  one: |
    1
expect:
  exit: 0
  recap:
    localhost: ok=6 changed=3
  files:
    first.log: |
      1 {"arcroot": "s/", "changed": true, "dest": "s.tgz", "dest_state": "archive", "expanded_exclude_paths": [], "expanded_paths": ["s/"], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
      2 {"arcroot": "", "changed": true, "dest": "one.gz", "dest_state": "compress", "expanded_exclude_paths": [], "expanded_paths": ["one"], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
    lists.log: |
      a
      b
      1
    second.log: |
      1 {"arcroot": "s/", "changed": false, "dest": "s.tgz", "dest_state": "archive", "expanded_exclude_paths": [], "expanded_paths": ["s/"], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
      2 {"arcroot": "", "changed": false, "dest": "one.gz", "dest_state": "compress", "expanded_exclude_paths": [], "expanded_paths": ["one"], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
