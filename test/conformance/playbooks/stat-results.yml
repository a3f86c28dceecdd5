about: Whole results of stat for each kind of file.
argv:
  - site.yml
lab:
  - throwaway
needs:
  - file
before: mkfifo w/p; chown 4242:4243 w/p
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings]
        calls:
          - {path: w/a}
          - {path: w/l}
          - {path: w/l, follow: true, checksum_algorithm: sha256, get_mime: false, get_attributes: false}
          - {path: w/dead}
          - {path: w/dead, follow: true}
          - {path: w/p, get_selinux_context: true}
        mistakes:
          - {path: w/a/b}
          - {path: /dev/null, get_attributes: false}
      tasks:
        - include_tasks: round.yml
          loop: [first, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - stat: "{{ item }}"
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
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) | regex_replace('"(.time|inode|dev|blocks|block_size|version|attr_flags)": [^,]+', '"\1": _') | regex_replace('"attributes": \[.*?\]', 'attributes') }}
          {% endfor %}
  w/a: |
    text
  w/l:
    link: a
  w/dead:
    link: no/where
  w/d/: ''
modes:
  w/a: '4751'
expect:
  exit: 0
  recap:
    localhost: ok=6 changed=2 ignored=1
  files:
    first.log: |
      1 {"changed": false, "failed": false, "stat": {"atime": _, "attr_flags": _, attributes, "block_size": _, "blocks": _, "charset": "us-ascii", "checksum": "aa785adca3fcdfe1884ae840e13c6d294a2414e8", "ctime": _, "dev": _, "device_type": 0, "executable": true, "exists": true, "gid": 0, "gr_name": "root", "inode": _, "isblk": false, "ischr": false, "isdir": false, "isfifo": false, "isgid": false, "islnk": false, "isreg": true, "issock": false, "isuid": true, "mimetype": "text/plain", "mode": "4751", "mtime": _, "nlink": 1, "path": "w/a", "pw_name": "root", "readable": true, "rgrp": true, "roth": false, "rusr": true, "size": 5, "uid": 0, "version": _, "wgrp": false, "woth": false, "writeable": true, "wusr": true, "xgrp": true, "xoth": true, "xusr": true}}
      2 {"changed": false, "failed": false, "stat": {"atime": _, "attr_flags": _, attributes, "block_size": _, "blocks": _, "charset": "binary", "ctime": _, "dev": _, "device_type": 0, "executable": true, "exists": true, "gid": 0, "gr_name": "root", "inode": _, "isblk": false, "ischr": false, "isdir": false, "isfifo": false, "isgid": false, "islnk": true, "isreg": false, "issock": false, "isuid": false, "lnk_source": "$CASE/w/a", "lnk_target": "a", "mimetype": "inode/symlink", "mode": "0777", "mtime": _, "nlink": 1, "path": "w/l", "pw_name": "root", "readable": true, "rgrp": true, "roth": true, "rusr": true, "size": 1, "uid": 0, "version": _, "wgrp": true, "woth": true, "writeable": true, "wusr": true, "xgrp": true, "xoth": true, "xusr": true}}
      3 {"changed": false, "failed": false, "stat": {"atime": _, "block_size": _, "blocks": _, "checksum": "b9e68e1bea3e5b19ca6b2f98b73a54b73daafaa250484902e09982e07a12e733", "ctime": _, "dev": _, "device_type": 0, "executable": true, "exists": true, "gid": 0, "gr_name": "root", "inode": _, "isblk": false, "ischr": false, "isdir": false, "isfifo": false, "isgid": false, "islnk": false, "isreg": true, "issock": false, "isuid": true, "mode": "4751", "mtime": _, "nlink": 1, "path": "w/l", "pw_name": "root", "readable": true, "rgrp": true, "roth": false, "rusr": true, "size": 5, "uid": 0, "wgrp": false, "woth": false, "writeable": true, "wusr": true, "xgrp": true, "xoth": true, "xusr": true}}
      4 {"changed": false, "failed": false, "stat": {"atime": _, "attr_flags": _, attributes, "block_size": _, "blocks": _, "charset": "unknown", "ctime": _, "dev": _, "device_type": 0, "executable": false, "exists": true, "gid": 0, "gr_name": "root", "inode": _, "isblk": false, "ischr": false, "isdir": false, "isfifo": false, "isgid": false, "islnk": true, "isreg": false, "issock": false, "isuid": false, "lnk_source": "$CASE/w/no/where", "lnk_target": "no/where", "mimetype": "unknown", "mode": "0777", "mtime": _, "nlink": 1, "path": "w/dead", "pw_name": "root", "readable": false, "rgrp": true, "roth": true, "rusr": true, "size": 8, "uid": 0, "version": _, "wgrp": true, "woth": true, "writeable": false, "wusr": true, "xgrp": true, "xoth": true, "xusr": true}}
      5 {"changed": false, "failed": false, "stat": {"exists": false}}
      6 {"changed": false, "failed": false, "stat": {"atime": _, "attr_flags": _, attributes, "block_size": _, "blocks": _, "charset": "binary", "ctime": _, "dev": _, "device_type": 0, "executable": false, "exists": true, "gid": 4243, "inode": _, "isblk": false, "ischr": false, "isdir": false, "isfifo": true, "isgid": false, "islnk": false, "isreg": false, "issock": false, "isuid": false, "mimetype": "inode/fifo", "mode": "0644", "mtime": _, "nlink": 1, "path": "w/p", "readable": true, "rgrp": true, "roth": true, "rusr": true, "selinux_context": [null, null, null], "size": 0, "uid": 4242, "version": _, "wgrp": false, "woth": false, "writeable": true, "wusr": true, "xgrp": false, "xoth": false, "xusr": false}}
    mistakes.log: |
      1 {"changed": false, "failed": true, "msg": "Not a directory"}
      2 {"changed": false, "failed": false, "stat": {"atime": _, "block_size": _, "blocks": _, "charset": "binary", "ctime": _, "dev": _, "device_type": 259, "executable": false, "exists": true, "gid": 0, "gr_name": "root", "inode": _, "isblk": false, "ischr": true, "isdir": false, "isfifo": false, "isgid": false, "islnk": false, "isreg": false, "issock": false, "isuid": false, "mimetype": "inode/chardevice", "mode": "0666", "mtime": _, "nlink": 1, "path": "/dev/null", "pw_name": "root", "readable": true, "rgrp": true, "roth": true, "rusr": true, "size": 0, "uid": 0, "wgrp": true, "woth": true, "writeable": true, "wusr": true, "xgrp": false, "xoth": false, "xusr": false}}
