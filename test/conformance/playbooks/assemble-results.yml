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
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings, src, backup_file, validation]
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
      ignore_errors: true
      register: done
    - copy:
        dest: "{{ round }}.log"
        content: |
          {% for r in done.results %}
          {% set left_out = hidden + (['size'] if r.state | default('') == 'directory' else []) + (['diff'] if r is failed else []) %}
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) }}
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
expect:
  exit: 0
  recap:
    localhost: ok=12 changed=6 ignored=1
  files:
    check.log: |
      1 {"changed": true, "checksum": "fe1199b06d62660dfd6ac4fa665539cfb93037e9", "dest": "w/a", "failed": false, "md5sum": "414d64b57f23100acabbfc09ee4ea2b2", "msg": "OK"}
      2 {"changed": true, "checksum": "9964dedced52cba638a9d4d1aaf5e6525e2c7a0a", "dest": "w/old", "failed": false, "gid": 0, "group": "root", "md5sum": "3874fc483910cf57924bf87d26a2e8ca", "mode": "0644", "msg": "OK", "owner": "root", "size": 4, "state": "file", "uid": 0}
      3 {"changed": true, "checksum": "7bbef45b3bc70855010e02460717643125c3beca", "dest": "w/c", "failed": false, "md5sum": "c193497a1a06b2c72230e6146ff47080", "msg": "OK"}
      4 {"changed": true, "checksum": "6f157d41dcf771ba6f854c2a840bcab259ce13b1", "dest": "w/d", "failed": false, "md5sum": "e1cc1ee978f39f3d89dac6bd045763b3"}
    first.log: |
      1 {"changed": true, "checksum": "fe1199b06d62660dfd6ac4fa665539cfb93037e9", "dest": "w/a", "failed": false, "gid": 0, "group": "root", "md5sum": "414d64b57f23100acabbfc09ee4ea2b2", "mode": "0600", "msg": "OK", "owner": "root", "size": 18, "state": "file", "uid": 0}
      2 {"changed": true, "checksum": "9964dedced52cba638a9d4d1aaf5e6525e2c7a0a", "dest": "w/old", "failed": false, "gid": 0, "group": "root", "md5sum": "3874fc483910cf57924bf87d26a2e8ca", "mode": "0644", "msg": "OK", "owner": "root", "size": 21, "state": "file", "uid": 0}
      3 {"changed": true, "checksum": "7bbef45b3bc70855010e02460717643125c3beca", "dest": "w/c", "failed": false, "gid": 0, "group": "root", "md5sum": "c193497a1a06b2c72230e6146ff47080", "mode": "0644", "msg": "OK", "owner": "root", "size": 4, "state": "file", "uid": 0}
      4 {"changed": true, "checksum": "6f157d41dcf771ba6f854c2a840bcab259ce13b1", "dest": "w/d", "failed": false, "gid": 0, "group": "root", "md5sum": "e1cc1ee978f39f3d89dac6bd045763b3", "mode": "0644", "owner": "daemon", "size": 7, "state": "file", "uid": 1}
    mistakes.log: |
      1 {"changed": false, "failed": true, "msg": "Source (nosuch) does not exist"}
      2 {"changed": false, "failed": true, "msg": "Source (p/10) is not a directory"}
      3 {"changed": false, "failed": true, "msg": "failed to validate: rc:1 error:"}
    second.log: |
      1 {"changed": false, "checksum": "fe1199b06d62660dfd6ac4fa665539cfb93037e9", "dest": "w/a", "failed": false, "gid": 0, "group": "root", "md5sum": "414d64b57f23100acabbfc09ee4ea2b2", "mode": "0600", "msg": "OK", "owner": "root", "size": 18, "state": "file", "uid": 0}
      2 {"changed": false, "checksum": "9964dedced52cba638a9d4d1aaf5e6525e2c7a0a", "dest": "w/old", "failed": false, "gid": 0, "group": "root", "md5sum": "3874fc483910cf57924bf87d26a2e8ca", "mode": "0644", "msg": "OK", "owner": "root", "size": 21, "state": "file", "uid": 0}
      3 {"changed": false, "checksum": "7bbef45b3bc70855010e02460717643125c3beca", "dest": "w/c", "failed": false, "gid": 0, "group": "root", "md5sum": "c193497a1a06b2c72230e6146ff47080", "mode": "0644", "msg": "OK", "owner": "root", "size": 4, "state": "file", "uid": 0}
      4 {"changed": false, "checksum": "6f157d41dcf771ba6f854c2a840bcab259ce13b1", "dest": "w/d", "failed": false, "gid": 0, "group": "root", "md5sum": "e1cc1ee978f39f3d89dac6bd045763b3", "mode": "0644", "owner": "daemon", "size": 7, "state": "file", "uid": 1}
    w/a: |-
      hidden
      one
      two
      one
    w/c: |
      two
    w/d: |
      a
      #

      b
    w/old: "one\n--\t-\ntwo\n--\t-\none"
    w/old.BACKUP~: |
      old
  modes:
    w/a: '0600'
