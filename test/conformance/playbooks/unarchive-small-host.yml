about: What unarchive does with the options that BusyBox also has.
argv:
  - site.yml
lab:
  - throwaway
needs:
  - zip
  - unzip
before: tar -C s --sort=name -czf files/t.tgz top; (cd s; zip -q ../files/t.zip top top/a top/d top/d/b)
after: |-
  find w -mindepth 1 ! -name '*~' -printf '%p %u:%g %n\n' | LC_ALL=C sort >owners.log
  rm files/t.*
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings, src, extract_results, diff]
        calls:
          - {src: t.tgz, dest: w/a, list_files: true, owner: daemon}
          - {src: files/t.tgz, dest: w/b, remote_src: true, extra_opts: [--strip-components=1]}
          - {src: t.zip, dest: w/c, mode: "0700", list_files: true}
      tasks:
        - include_tasks: round.yml
          loop: [first, second]
          loop_control: {loop_var: round}
  round.yml: |
    - unarchive: "{{ item }}"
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
  s/top/a: |
    a
  s/top/d/b: |
    b
  files/: ''
  w/a/: ''
  w/b/: ''
  w/c/: ''
modes:
  s/top/a: '0750'
expect:
  exit: 0
  recap:
    localhost: ok=6 changed=3
  files:
    first.log: |
      1 {"changed": true, "dest": "w/a", "failed": false, "files": ["top/", "top/a", "top/d/", "top/d/b"], "gid": 0, "group": "root", "handler": "TgzArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      2 {"changed": true, "dest": "w/b", "failed": false, "gid": 0, "group": "root", "handler": "TgzArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      3 {"changed": true, "dest": "w/c", "failed": false, "files": ["top/", "top/a", "top/d/", "top/d/b"], "gid": 0, "group": "root", "handler": "ZipArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
    owners.log: |
      w/a root:root 3
      w/a/top daemon:root 3
      w/a/top/a daemon:root 1
      w/a/top/d daemon:root 2
      w/a/top/d/b daemon:root 1
      w/b root:root 3
      w/b/a root:root 1
      w/b/d root:root 2
      w/b/d/b root:root 1
      w/c root:root 3
      w/c/top root:root 3
      w/c/top/a root:root 1
      w/c/top/d root:root 2
      w/c/top/d/b root:root 1
    second.log: |
      1 {"changed": false, "dest": "w/a", "failed": false, "files": ["top/", "top/a", "top/d/", "top/d/b"], "gid": 0, "group": "root", "handler": "TgzArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      2 {"changed": false, "dest": "w/b", "failed": false, "gid": 0, "group": "root", "handler": "TgzArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
      3 {"changed": false, "dest": "w/c", "failed": false, "files": ["top/", "top/a", "top/d/", "top/d/b"], "gid": 0, "group": "root", "handler": "ZipArchive", "mode": "0755", "owner": "root", "state": "directory", "uid": 0}
    w/a/top/: folder
    w/a/top/a: |
      a
    w/a/top/d/: folder
    w/a/top/d/b: |
      b
    w/b/a: |
      a
    w/b/d/: folder
    w/b/d/b: |
      b
    w/c/top/: folder
    w/c/top/a: |
      a
    w/c/top/d/: folder
    w/c/top/d/b: |
      b
  modes:
    w/a/top/a: '0750'
    w/b/a: '0750'
    w/c/top/: '0700'
    w/c/top/a: '0700'
    w/c/top/d/: '0700'
    w/c/top/d/b: '0700'
