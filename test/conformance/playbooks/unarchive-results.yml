about: Whole results of unarchive in a check, a first and a second run, and its failures.
argv:
  - site.yml
lab:
  - throwaway
needs:
  - zip
  - unzip
before: |-
  find s -exec touch -h -d @1500000000 {} +
  tar -C s --sort=name -czf files/t.tgz top; tar -C s --sort=name -cJf t.txz top; (cd s; zip -q ../files/t.zip top top/a top/d top/d/b)
after: |-
  find w -mindepth 1 ! -name '*~' -printf '%p %u:%g %n\n' | LC_ALL=C sort >owners.log
  rm files/t.* t.txz
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings, src, extract_results, diff]
        calls:
          - {src: t.tgz, dest: w/a, list_files: true}
          - {src: t.txz, dest: w/b, remote_src: true, owner: daemon, group: bin, mode: "go-rwx"}
          - {src: t.tgz, dest: w/c, extra_opts: [--strip-components=1]}
          - {src: t.tgz, dest: w/d, exclude: [top/d], list_files: true}
          - {src: t.tgz, dest: w/e, include: [top/a], list_files: true}
          - {src: t.zip, dest: w/f, list_files: true}
          - {src: t.zip, dest: w/g, exclude: ["*/b"], owner: daemon, mode: "0700", list_files: true}
          - {src: t.tgz, dest: w/h, creates: w/h/top}
        mistakes:
          - {src: t.tgz, dest: w/none}
          - {src: nosuch, dest: w/a, remote_src: true}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - unarchive: "{{ item }}"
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
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) | replace('"failed": false, ', '') }}
          {% endfor %}
  s/top/a: |
    a
  s/top/d/b: |
    b
  s/top/l:
    link: a
  files/: ''
  w/a/: ''
  w/b/: ''
  w/c/: ''
  w/d/: ''
  w/e/: ''
  w/f/: ''
  w/g/: ''
  w/h/: ''
modes:
  s/top/a: '0750'
expect:
  exit: 0
  recap:
    localhost: ok=12 changed=6 ignored=1
  files:
    check.log: |
      1 {"changed": false, "msg": "remote module (ansible.legacy.unarchive) does not support check mode when using gtar", "skipped": true}
      2 {"changed": false, "msg": "remote module (ansible.legacy.unarchive) does not support check mode when using gtar", "skipped": true}
      3 {"changed": false, "msg": "remote module (ansible.legacy.unarchive) does not support check mode when using gtar", "skipped": true}
      4 {"changed": false, "msg": "remote module (ansible.legacy.unarchive) does not support check mode when using gtar", "skipped": true}
      5 {"changed": false, "msg": "remote module (ansible.legacy.unarchive) does not support check mode when using gtar", "skipped": true}
      6 {"changed": true, "dest": "w/f", "files": ["top/", "top/a", "top/d/", "top/d/b"], "gid": 0, "group": "root", "handler": "ZipArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      7 {"changed": true, "dest": "w/g", "files": ["top/", "top/a", "top/d/"], "gid": 0, "group": "root", "handler": "ZipArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      8 {"changed": false, "msg": "remote module (ansible.legacy.unarchive) does not support check mode when using gtar", "skipped": true}
    first.log: |
      1 {"changed": true, "dest": "w/a", "files": ["top/", "top/a", "top/d/", "top/d/b", "top/l"], "gid": 0, "group": "root", "handler": "TgzArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      2 {"changed": true, "dest": "w/b", "gid": 0, "group": "root", "handler": "TarArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      3 {"changed": true, "dest": "w/c", "gid": 0, "group": "root", "handler": "TgzArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      4 {"changed": true, "dest": "w/d", "files": ["top/", "top/a", "top/l"], "gid": 0, "group": "root", "handler": "TgzArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      5 {"changed": true, "dest": "w/e", "files": ["top/a"], "gid": 0, "group": "root", "handler": "TgzArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      6 {"changed": true, "dest": "w/f", "files": ["top/", "top/a", "top/d/", "top/d/b"], "gid": 0, "group": "root", "handler": "ZipArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      7 {"changed": true, "dest": "w/g", "files": ["top/", "top/a", "top/d/"], "gid": 0, "group": "root", "handler": "ZipArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      8 {"changed": true, "dest": "w/h", "gid": 0, "group": "root", "handler": "TgzArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
    mistakes.log: |
      1 {"changed": false, "failed": true, "msg": "dest 'w/none' must be an existing dir"}
      2 {"changed": false, "failed": true, "msg": "Source 'nosuch' does not exist"}
    owners.log: |
      w/a root:root 3
      w/a/top root:root 3
      w/a/top/a root:root 1
      w/a/top/d root:root 2
      w/a/top/d/b root:root 1
      w/a/top/l root:root 1
      w/b root:root 3
      w/b/top daemon:bin 3
      w/b/top/a daemon:bin 1
      w/b/top/d daemon:bin 2
      w/b/top/d/b daemon:bin 1
      w/b/top/l daemon:bin 1
      w/c root:root 3
      w/c/a root:root 1
      w/c/d root:root 2
      w/c/d/b root:root 1
      w/c/l root:root 1
      w/d root:root 3
      w/d/top root:root 2
      w/d/top/a root:root 1
      w/d/top/l root:root 1
      w/e root:root 3
      w/e/top root:root 2
      w/e/top/a root:root 1
      w/f root:root 3
      w/f/top root:root 3
      w/f/top/a root:root 1
      w/f/top/d root:root 2
      w/f/top/d/b root:root 1
      w/g root:root 3
      w/g/top daemon:root 3
      w/g/top/a daemon:root 1
      w/g/top/d daemon:root 2
      w/h root:root 3
      w/h/top root:root 3
      w/h/top/a root:root 1
      w/h/top/d root:root 2
      w/h/top/d/b root:root 1
      w/h/top/l root:root 1
    second.log: |
      1 {"changed": false, "dest": "w/a", "files": ["top/", "top/a", "top/d/", "top/d/b", "top/l"], "gid": 0, "group": "root", "handler": "TgzArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      2 {"changed": false, "dest": "w/b", "gid": 0, "group": "root", "handler": "TarArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      3 {"changed": false, "dest": "w/c", "gid": 0, "group": "root", "handler": "TgzArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      4 {"changed": false, "dest": "w/d", "files": ["top/", "top/a", "top/l"], "gid": 0, "group": "root", "handler": "TgzArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      5 {"changed": false, "dest": "w/e", "files": ["top/a"], "gid": 0, "group": "root", "handler": "TgzArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      6 {"changed": false, "dest": "w/f", "files": ["top/", "top/a", "top/d/", "top/d/b"], "gid": 0, "group": "root", "handler": "ZipArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      7 {"changed": false, "dest": "w/g", "files": ["top/", "top/a", "top/d/"], "gid": 0, "group": "root", "handler": "ZipArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      8 {"changed": false, "msg": "skipped, since w/h/top exists", "skipped": true}
    w/a/top/: folder
    w/a/top/a: |
      a
    w/a/top/d/: folder
    w/a/top/d/b: |
      b
    w/a/top/l:
      link: a
    w/b/top/: folder
    w/b/top/a: |
      a
    w/b/top/d/: folder
    w/b/top/d/b: |
      b
    w/b/top/l:
      link: a
    w/c/a: |
      a
    w/c/d/: folder
    w/c/d/b: |
      b
    w/c/l:
      link: a
    w/d/top/: folder
    w/d/top/a: |
      a
    w/d/top/l:
      link: a
    w/e/top/: folder
    w/e/top/a: |
      a
    w/f/top/: folder
    w/f/top/a: |
      a
    w/f/top/d/: folder
    w/f/top/d/b: |
      b
    w/g/top/: folder
    w/g/top/a: |
      a
    w/g/top/d/: folder
    w/h/top/: folder
    w/h/top/a: |
      a
    w/h/top/d/: folder
    w/h/top/d/b: |
      b
    w/h/top/l:
      link: a
  modes:
    w/a/top/a: '0750'
    w/b/top/: '0700'
    w/b/top/a: '0700'
    w/b/top/d/: '0700'
    w/b/top/d/b: '0600'
    w/c/a: '0750'
    w/d/top/a: '0750'
    w/e/top/a: '0750'
    w/f/top/a: '0750'
    w/g/top/: '0700'
    w/g/top/a: '0700'
    w/g/top/d/: '0700'
    w/h/top/a: '0750'
