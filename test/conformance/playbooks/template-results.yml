about: Whole results of template in a check, a first and a second run, and its failures.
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
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings, src]
        calls:
          - {src: t.j2, dest: w/old, backup: true, owner: daemon}
          - {src: t.j2, dest: w/dir, newline_sequence: '\r\n', lstrip_blocks: true}
          - {src: t.j2, dest: w/latin, output_encoding: latin1, trim_blocks: false}
          - {src: t.j2, dest: w/wide, output_encoding: utf-16}
          - {src: o.j2, dest: w/sub/, mode: preserve, block_start_string: "[%", block_end_string: "%]", variable_start_string: "<<", variable_end_string: ">>", comment_start_string: "(*", comment_end_string: "*)"}
        mistakes:
          - {src: t.j2, dest: w/no/x}
          - {src: t.j2, dest: w/x, validate: "false %s"}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - template: "{{ item }}"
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
  templates/t.j2: |
    é {{ 1 + 1 }}
      {% if true %}
    yes
      {% endif %}
  templates/o.j2: |
    [% if true %]<< 2 >>[% endif %](* no *){{ x }}
  templates/d/: ''
  w/old: |
    old
  w/dir/: ''
modes:
  templates/o.j2: '0750'
expect:
  exit: 0
  recap:
    localhost: ok=12 changed=6 ignored=1
  files:
    check.log: |
      1 {"changed": true, "diff": [], "failed": false}
      2 {"changed": true, "diff": [], "failed": false}
      3 {"changed": true, "diff": [], "failed": false}
      4 {"changed": true, "diff": [], "failed": false}
      5 {"changed": true, "diff": [], "failed": false}
    first.log: |
      1 {"backup_file": "w/old.BACKUP~", "changed": true, "checksum": "091e19ac5e95f8bd848e49a5d12e49549eb7a51a", "dest": "w/old", "diff": [], "failed": false, "gid": 0, "group": "root", "md5sum": "d59e7c77528d39600091b19cc619fa5f", "mode": "0644", "owner": "daemon", "size": 14, "state": "file", "uid": 1}
      2 {"changed": true, "checksum": "28c405953a5577da21775197deb2798b4d688487", "dest": "w/dir/t.j2", "diff": [], "failed": false, "gid": 0, "group": "root", "md5sum": "868dc45e8712d0fd01f812ebd3e6bf86", "mode": "0644", "owner": "root", "size": 11, "state": "file", "uid": 0}
      3 {"changed": true, "checksum": "e37d563514b2b7f135d095b01f1541c2708bbe11", "dest": "w/latin", "diff": [], "failed": false, "gid": 0, "group": "root", "md5sum": "63f4500f005d8cdb3b65180bb4eafaee", "mode": "0644", "owner": "root", "size": 14, "state": "file", "uid": 0}
      4 {"changed": true, "checksum": "14a886ce5fb318f9616c7a4c42cfa54523171d7d", "dest": "w/wide", "diff": [], "failed": false, "gid": 0, "group": "root", "md5sum": "e4690c7dc52952faedb8e9b9a741eb84", "mode": "0644", "owner": "root", "size": 28, "state": "file", "uid": 0}
      5 {"changed": true, "checksum": "8f0ed9a9943d3954ec802b5fe7ee4ab7e053a794", "dest": "w/sub/o.j2", "diff": [], "failed": false, "gid": 0, "group": "root", "md5sum": "69aae737aae7f75fc00a551077f436fc", "mode": "0750", "owner": "root", "size": 9, "state": "file", "uid": 0}
    mistakes.log: |
      1 {"changed": false, "checksum": "091e19ac5e95f8bd848e49a5d12e49549eb7a51a", "failed": true, "msg": "Destination directory w/no does not exist"}
      2 {"changed": false, "checksum": "091e19ac5e95f8bd848e49a5d12e49549eb7a51a", "exit_status": 1, "failed": true, "msg": "failed to validate", "stderr": "", "stderr_lines": [], "stdout": "", "stdout_lines": []}
    second.log: |
      1 {"changed": false, "checksum": "091e19ac5e95f8bd848e49a5d12e49549eb7a51a", "dest": "w/old", "diff": [], "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "daemon", "path": "w/old", "size": 14, "state": "file", "uid": 1}
      2 {"changed": false, "checksum": "28c405953a5577da21775197deb2798b4d688487", "dest": "w/dir/t.j2", "diff": [], "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "root", "path": "w/dir/t.j2", "size": 11, "state": "file", "uid": 0}
      3 {"changed": false, "checksum": "e37d563514b2b7f135d095b01f1541c2708bbe11", "dest": "w/latin", "diff": [], "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "root", "path": "w/latin", "size": 14, "state": "file", "uid": 0}
      4 {"changed": false, "checksum": "14a886ce5fb318f9616c7a4c42cfa54523171d7d", "dest": "w/wide", "diff": [], "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "root", "path": "w/wide", "size": 28, "state": "file", "uid": 0}
      5 {"changed": false, "checksum": "8f0ed9a9943d3954ec802b5fe7ee4ab7e053a794", "dest": "w/sub/o.j2", "diff": [], "failed": false, "gid": 0, "group": "root", "mode": "0750", "owner": "root", "path": "w/sub/o.j2", "size": 9, "state": "file", "uid": 0}
    w/dir/t.j2: "é 2\r\nyes\r\n"
    w/latin:
      base64: 6SAyCiAgCnllcwogIAo=
    w/old: |
      é 2
        yes
        
    w/old.BACKUP~: |
      old
    w/sub/: folder
    w/sub/o.j2: |
      2{{ x }}
    w/wide:
      base64: //7pACAAMgAKACAAIAB5AGUAcwAKACAAIAAKAA==
  modes:
    w/sub/o.j2: '0750'
