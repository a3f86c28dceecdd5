about: Whole results of file in a check, a first and a second run, and its failures.
argv:
  - site.yml
lab:
  - throwaway
before: touch -d @1000000000 w/timed
after: |-
  find w -mindepth 1 ! -name '*~' -printf '%p %u:%g %n\n' | LC_ALL=C sort >owners.log
  stat -c "%X %Y" w/timed >times.log
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings]
        calls:
          - {path: w/a, mode: "0600", owner: daemon, group: bin}
          - {path: w/l, mode: "u+x,g-r"}
          - {path: w/l2, owner: daemon, follow: false, state: link}
          - {path: w/new/deep/, state: directory, mode: "0750", owner: daemon}
          - {path: w/tree, state: directory, recurse: true, mode: "u=rwX,go=", group: bin}
          - {path: w/dl, state: directory}
          - {path: w/gone, state: absent}
          - {path: w/old, state: absent}
          - {path: w/link, src: a, state: link}
          - {path: w/l3, src: c, state: link, group: daemon}
          - {path: w/dangling, src: /no/such, state: link, force: true}
          - {path: w/empty, src: tree, state: link, force: true}
          - {path: w/hard, src: "{{ d }}/w/h", state: hard, mode: "0640"}
          - {path: w/touched, state: touch, mode: 384}
          - {path: w/c, state: touch, access_time: preserve, modification_time: preserve}
          - {path: w/timed, modification_time: "202001020304.05", access_time: "2019-03-04", access_time_format: "%Y-%m-%d"}
          - {path: w/full, src: "{{ d }}/w/a", state: link, follow: false, force: true}
          - {path: w/tree/d, mode: "0700"}
        mistakes:
          - {path: w/missing}
          - {path: w/tree, state: file}
          - {path: w/a, state: directory}
          - {path: w/a/b, state: directory}
          - {path: w/a, owner: nosuch}
          - {path: w/a, group: nosuch}
          - {path: w/a, mode: "u=z"}
          - {path: w/a, recurse: true}
          - {path: w/a, src: b}
          - {path: w/x, src: nowhere, state: link}
          - {path: w/b, src: a, state: link}
          - {path: w/tree, src: /etc, state: link}
          - {path: w/x, state: hard}
          - {path: w/x, src: nowhere, state: hard}
          - {path: w/b, src: "{{ d }}/w/h", state: hard}
          - {path: w/link, src: "{{ d }}/w/h", state: hard}
          - {path: w/no/x, src: /etc, state: link}
          - {path: w/no/x, state: touch}
          - {path: w/dead, state: file}
          - {path: w/dead, mode: "0600"}
          - {path: w/a, modification_time: soon}
          - {path: w/x, state: link}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - file: "{{ item }}"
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
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) | regex_replace('"diff": .*"touch".*?}}, ', '') | regex_replace('(requested|linking|touch target)[:.][^"]*', '\1') }}
          {% endfor %}
  w/a: |
    a
  w/b: |
    b
  w/c: |
    c
  w/t: |
    t
  w/h: |
    h
  w/gone/d/y: 'y'
  w/tree/f: f
  w/tree/d/g: g
  w/tree/out:
    link: ../t
  w/l:
    link: b
  w/l2:
    link: c
  w/l3:
    link: a
  w/dl:
    link: tree
  w/empty/: ''
  w/full/x: x
  w/old: o
  w/dead:
    link: nowhere
  w/timed: x
expect:
  exit: 0
  recap:
    localhost: ok=12 changed=8 ignored=4
  files:
    check.log: |
      1 {"changed": true, "diff": {"after": {"group": 2, "mode": "0600", "owner": 1, "path": "w/a"}, "before": {"group": 0, "mode": "0644", "owner": 0, "path": "w/a"}}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "root", "path": "w/a", "size": 2, "state": "file", "uid": 0}
      2 {"changed": true, "dest": "w/l", "diff": {"after": {"mode": "0704", "path": "w/l"}, "before": {"mode": "0644", "path": "w/l"}}, "failed": false, "gid": 0, "group": "root", "mode": "0777", "owner": "root", "size": 1, "src": "b", "state": "link", "uid": 0}
      3 {"changed": true, "dest": "w/l2", "diff": {"after": {"owner": 1, "path": "w/l2"}, "before": {"owner": 0, "path": "w/l2"}}, "failed": false, "gid": 0, "group": "root", "mode": "0777", "owner": "root", "size": 1, "src": null, "state": "link", "uid": 0}
      4 {"changed": true, "diff": {"after": {"path": "w/new/deep/", "state": "directory"}, "before": {"path": "w/new/deep/", "state": "absent"}}, "failed": false, "path": "w/new/deep/"}
      5 {"changed": true, "diff": {"after": {"group": 2, "mode": "0700", "path": "w/tree"}, "before": {"group": 0, "mode": "0755", "path": "w/tree"}}, "failed": false, "gid": 0, "group": "root", "mode": "0755", "owner": "root", "path": "w/tree", "state": "directory", "uid": 0}
      6 {"changed": false, "diff": {"after": {"path": "$CASE/w/tree"}, "before": {"path": "$CASE/w/tree"}}, "failed": false, "gid": 0, "group": "root", "mode": "0755", "owner": "root", "path": "$CASE/w/tree", "state": "directory", "uid": 0}
      7 {"changed": true, "diff": {"after": {"path": "w/gone", "state": "absent"}, "before": {"path": "w/gone", "path_content": {"directories": ["w/gone/d"], "files": ["w/gone/d/y"]}, "state": "directory"}}, "failed": false, "gid": 0, "group": "root", "mode": "0755", "owner": "root", "path": "w/gone", "state": "directory", "uid": 0}
      8 {"changed": true, "diff": {"after": {"path": "w/old", "state": "absent"}, "before": {"path": "w/old", "state": "file"}}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "root", "path": "w/old", "size": 1, "state": "file", "uid": 0}
      9 {"changed": true, "dest": "w/link", "diff": {"after": {"path": "w/link", "state": "link"}, "before": {"path": "w/link", "state": "absent"}}, "failed": false, "src": "a"}
      10 {"changed": true, "dest": "w/l3", "diff": {"after": {"group": 1, "path": "w/l3", "src": "c"}, "before": {"group": 0, "path": "w/l3", "src": "a"}}, "failed": false, "gid": 0, "group": "root", "mode": "0777", "owner": "root", "size": 1, "src": "c", "state": "link", "uid": 0}
      11 {"changed": true, "dest": "w/dangling", "diff": {"after": {"path": "w/dangling", "state": "link"}, "before": {"path": "w/dangling", "state": "absent"}}, "failed": false, "src": "/no/such"}
      12 {"changed": true, "dest": "w/empty", "diff": {"after": {"path": "w/empty", "state": "link"}, "before": {"path": "w/empty", "state": "directory"}}, "failed": false, "gid": 0, "group": "root", "mode": "0755", "owner": "root", "src": "tree", "state": "directory", "uid": 0}
      13 {"changed": true, "dest": "w/hard", "diff": {"after": {"path": "w/hard", "state": "hard"}, "before": {"path": "w/hard", "state": "absent"}}, "failed": false, "src": "$CASE/w/h"}
      14 {"changed": true, "dest": "w/touched", "failed": false}
      15 {"changed": false, "dest": "w/c", "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "root", "size": 2, "state": "file", "uid": 0}
      16 {"changed": true, "diff": {"after": {"atime": 1551657600.0, "mtime": 1577934245.0, "path": "w/timed"}, "before": {"atime": 1000000000.0, "mtime": 1000000000.0, "path": "w/timed"}}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "root", "path": "w/timed", "size": 1, "state": "file", "uid": 0}
      17 {"changed": false, "failed": true, "gid": 0, "group": "root", "mode": "0755", "msg": "the directory w/full is not empty, refusing to convert it", "owner": "root", "path": "w/full", "state": "directory", "uid": 0}
      18 {"changed": true, "diff": {"after": {"mode": "0700", "path": "w/tree/d"}, "before": {"mode": "0755", "path": "w/tree/d"}}, "failed": false, "gid": 0, "group": "root", "mode": "0755", "owner": "root", "path": "w/tree/d", "state": "directory", "uid": 0}
    first.log: |
      1 {"changed": true, "diff": {"after": {"group": 2, "mode": "0600", "owner": 1, "path": "w/a"}, "before": {"group": 0, "mode": "0644", "owner": 0, "path": "w/a"}}, "failed": false, "gid": 2, "group": "bin", "mode": "0600", "owner": "daemon", "path": "w/a", "size": 2, "state": "file", "uid": 1}
      2 {"changed": true, "dest": "w/l", "diff": {"after": {"mode": "0704", "path": "w/l"}, "before": {"mode": "0644", "path": "w/l"}}, "failed": false, "gid": 0, "group": "root", "mode": "0777", "owner": "root", "size": 1, "src": "b", "state": "link", "uid": 0}
      3 {"changed": true, "dest": "w/l2", "diff": {"after": {"owner": 1, "path": "w/l2"}, "before": {"owner": 0, "path": "w/l2"}}, "failed": false, "gid": 0, "group": "root", "mode": "0777", "owner": "daemon", "size": 1, "src": null, "state": "link", "uid": 1}
      4 {"changed": true, "diff": {"after": {"mode": "0750", "owner": 1, "path": "w/new/deep/", "state": "directory"}, "before": {"mode": "0755", "owner": 0, "path": "w/new/deep/", "state": "absent"}}, "failed": false, "gid": 0, "group": "root", "mode": "0750", "owner": "daemon", "path": "w/new/deep/", "state": "directory", "uid": 1}
      5 {"changed": true, "diff": {"after": {"group": 2, "mode": "0700", "path": "w/tree"}, "before": {"group": 0, "mode": "0755", "path": "w/tree"}}, "failed": false, "gid": 2, "group": "bin", "mode": "0700", "owner": "root", "path": "w/tree", "state": "directory", "uid": 0}
      6 {"changed": false, "diff": {"after": {"path": "$CASE/w/tree"}, "before": {"path": "$CASE/w/tree"}}, "failed": false, "gid": 2, "group": "bin", "mode": "0700", "owner": "root", "path": "$CASE/w/tree", "state": "directory", "uid": 0}
      7 {"changed": true, "diff": {"after": {"path": "w/gone", "state": "absent"}, "before": {"path": "w/gone", "path_content": {"directories": ["w/gone/d"], "files": ["w/gone/d/y"]}, "state": "directory"}}, "failed": false, "path": "w/gone", "state": "absent"}
      8 {"changed": true, "diff": {"after": {"path": "w/old", "state": "absent"}, "before": {"path": "w/old", "state": "file"}}, "failed": false, "path": "w/old", "state": "absent"}
      9 {"changed": true, "dest": "w/link", "diff": {"after": {"path": "w/link", "state": "link"}, "before": {"path": "w/link", "state": "absent"}}, "failed": false, "gid": 0, "group": "root", "mode": "0777", "owner": "root", "size": 1, "src": "a", "state": "link", "uid": 0}
      10 {"changed": true, "dest": "w/l3", "diff": {"after": {"group": 1, "path": "w/l3", "src": "c"}, "before": {"group": 0, "path": "w/l3", "src": "a"}}, "failed": false, "gid": 0, "group": "root", "mode": "0777", "owner": "root", "size": 1, "src": "c", "state": "link", "uid": 0}
      11 {"changed": true, "dest": "w/dangling", "diff": {"after": {"path": "w/dangling", "state": "link"}, "before": {"path": "w/dangling", "state": "absent"}}, "failed": false, "src": "/no/such"}
      12 {"changed": true, "dest": "w/empty", "diff": {"after": {"path": "w/empty", "state": "link"}, "before": {"path": "w/empty", "state": "directory"}}, "failed": false, "gid": 0, "group": "root", "mode": "0777", "owner": "root", "size": 4, "src": "tree", "state": "link", "uid": 0}
      13 {"changed": true, "dest": "w/hard", "diff": {"after": {"mode": "0640", "path": "w/hard", "state": "hard"}, "before": {"mode": "0644", "path": "w/hard", "state": "absent"}}, "failed": false, "gid": 0, "group": "root", "mode": "0640", "owner": "root", "size": 2, "src": "$CASE/w/h", "state": "hard", "uid": 0}
      14 {"changed": true, "dest": "w/touched", "failed": false, "gid": 0, "group": "root", "mode": "0600", "owner": "root", "size": 0, "state": "file", "uid": 0}
      15 {"changed": false, "dest": "w/c", "failed": false, "gid": 1, "group": "daemon", "mode": "0644", "owner": "root", "size": 2, "state": "file", "uid": 0}
      16 {"changed": true, "diff": {"after": {"atime": 1551657600.0, "mtime": 1577934245.0, "path": "w/timed"}, "before": {"atime": 1000000000.0, "mtime": 1000000000.0, "path": "w/timed"}}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "root", "path": "w/timed", "size": 1, "state": "file", "uid": 0}
      17 {"changed": false, "failed": true, "gid": 0, "group": "root", "mode": "0755", "msg": "the directory w/full is not empty, refusing to convert it", "owner": "root", "path": "w/full", "state": "directory", "uid": 0}
      18 {"changed": false, "diff": {"after": {"path": "w/tree/d"}, "before": {"path": "w/tree/d"}}, "failed": false, "gid": 2, "group": "bin", "mode": "0700", "owner": "root", "path": "w/tree/d", "state": "directory", "uid": 0}
    mistakes.log: |
      1 {"changed": false, "failed": true, "msg": "file (w/missing) is absent, cannot continue", "path": "w/missing", "state": "absent"}
      2 {"changed": false, "failed": true, "gid": 2, "group": "bin", "mode": "0700", "msg": "file (w/tree) is directory, cannot continue", "owner": "root", "path": "w/tree", "state": "directory", "uid": 0}
      3 {"changed": false, "failed": true, "gid": 2, "group": "bin", "mode": "0600", "msg": "w/a already exists as a file", "owner": "daemon", "path": "w/a", "size": 2, "state": "file", "uid": 1}
      4 {"changed": false, "failed": true, "msg": "There was an issue creating w/a/b as requested", "path": "w/a/b"}
      5 {"changed": false, "failed": true, "gid": 2, "group": "bin", "mode": "0600", "msg": "chown failed: failed to look up user nosuch", "owner": "daemon", "path": "w/a", "size": 2, "state": "file", "uid": 1}
      6 {"changed": false, "failed": true, "gid": 2, "group": "bin", "mode": "0600", "msg": "chgrp failed: failed to look up group nosuch", "owner": "daemon", "path": "w/a", "size": 2, "state": "file", "uid": 1}
      7 {"changed": false, "details": "bad symbolic permission for mode: u=z", "failed": true, "gid": 2, "group": "bin", "mode": "0600", "msg": "mode must be in octal or symbolic form", "owner": "daemon", "path": "w/a", "size": 2, "state": "file", "uid": 1}
      8 {"changed": false, "failed": true, "gid": 2, "group": "bin", "mode": "0600", "msg": "recurse option requires state to be 'directory'", "owner": "daemon", "path": "w/a", "size": 2, "state": "file", "uid": 1}
      9 {"changed": false, "failed": true, "gid": 2, "group": "bin", "mode": "0600", "msg": "src option requires state to be 'link' or 'hard'", "owner": "daemon", "path": "w/a", "size": 2, "state": "file", "uid": 1}
      10 {"changed": false, "failed": true, "msg": "src file does not exist, use 'force=yes' if you really want to create the link: w/nowhere", "path": "w/x", "src": "nowhere"}
      11 {"changed": false, "failed": true, "gid": 0, "group": "root", "mode": "0704", "msg": "refusing to convert from file to symlink for w/b", "owner": "root", "path": "w/b", "size": 2, "state": "file", "uid": 0}
      12 {"changed": false, "failed": true, "gid": 2, "group": "bin", "mode": "0700", "msg": "refusing to convert from directory to symlink for w/tree", "owner": "root", "path": "w/tree", "state": "directory", "uid": 0}
      13 {"changed": false, "failed": true, "msg": "src is required for creating new hardlinks"}
      14 {"changed": false, "dest": "w/x", "failed": true, "msg": "src does not exist", "src": "nowhere"}
      15 {"changed": false, "dest": "w/b", "failed": true, "gid": 0, "group": "root", "mode": "0704", "msg": "Cannot link, file exists at destination", "owner": "root", "size": 2, "src": "$CASE/w/h", "state": "file", "uid": 0}
      16 {"changed": true, "dest": "w/link", "failed": false, "gid": 0, "group": "root", "mode": "0640", "owner": "root", "size": 2, "src": "$CASE/w/h", "state": "hard", "uid": 0}
      17 {"changed": false, "failed": true, "msg": "Error while linking", "path": "w/no/x"}
      18 {"changed": false, "failed": true, "msg": "Error, could not touch target", "path": "w/no/x"}
      19 {"changed": false, "failed": true, "msg": "file ($CASE/w/nowhere) is absent, cannot continue", "path": "$CASE/w/nowhere", "state": "absent"}
      20 {"changed": false, "dest": "w/dead", "failed": false, "src": null}
      21 {"changed": false, "failed": true, "msg": "Error while obtaining timestamp for time soon using format %Y%m%d%H%M.%S: time data 'soon' does not match format '%Y%m%d%H%M.%S'"}
      22 {"changed": false, "failed": true, "msg": "src is required for creating new symlinks"}
    owners.log: |
      w/a daemon:bin 1
      w/b root:root 1
      w/c root:daemon 1
      w/dangling root:root 1
      w/dead root:root 1
      w/dl root:root 1
      w/empty root:root 1
      w/full root:root 2
      w/full/x root:root 1
      w/h root:root 3
      w/hard root:root 3
      w/l root:root 1
      w/l2 daemon:root 1
      w/l3 root:root 1
      w/link root:root 3
      w/new daemon:root 3
      w/new/deep daemon:root 2
      w/t root:bin 1
      w/timed root:root 1
      w/touched root:root 1
      w/tree root:bin 3
      w/tree/d root:bin 2
      w/tree/d/g root:bin 1
      w/tree/f root:bin 1
      w/tree/out root:bin 1
    second.log: |
      1 {"changed": false, "failed": false, "gid": 2, "group": "bin", "mode": "0600", "owner": "daemon", "path": "w/a", "size": 2, "state": "file", "uid": 1}
      2 {"changed": false, "dest": "w/l", "failed": false, "gid": 0, "group": "root", "mode": "0777", "owner": "root", "size": 1, "src": "b", "state": "link", "uid": 0}
      3 {"changed": false, "dest": "w/l2", "failed": false, "gid": 0, "group": "root", "mode": "0777", "owner": "daemon", "size": 1, "src": null, "state": "link", "uid": 1}
      4 {"changed": false, "failed": false, "gid": 0, "group": "root", "mode": "0750", "owner": "daemon", "path": "w/new/deep/", "state": "directory", "uid": 1}
      5 {"changed": false, "failed": false, "gid": 2, "group": "bin", "mode": "0700", "owner": "root", "path": "w/tree", "state": "directory", "uid": 0}
      6 {"changed": false, "failed": false, "gid": 2, "group": "bin", "mode": "0700", "owner": "root", "path": "$CASE/w/tree", "state": "directory", "uid": 0}
      7 {"changed": false, "failed": false, "path": "w/gone", "state": "absent"}
      8 {"changed": false, "failed": false, "path": "w/old", "state": "absent"}
      9 {"changed": false, "dest": "w/link", "failed": false, "gid": 0, "group": "root", "mode": "0777", "owner": "root", "size": 1, "src": "a", "state": "link", "uid": 0}
      10 {"changed": false, "dest": "w/l3", "failed": false, "gid": 0, "group": "root", "mode": "0777", "owner": "root", "size": 1, "src": "c", "state": "link", "uid": 0}
      11 {"changed": false, "dest": "w/dangling", "failed": false, "src": "/no/such"}
      12 {"changed": false, "dest": "w/empty", "failed": false, "gid": 0, "group": "root", "mode": "0777", "owner": "root", "size": 4, "src": "tree", "state": "link", "uid": 0}
      13 {"changed": false, "dest": "w/hard", "failed": false, "gid": 0, "group": "root", "mode": "0640", "owner": "root", "size": 2, "src": "$CASE/w/h", "state": "hard", "uid": 0}
      14 {"changed": true, "dest": "w/touched", "failed": false, "gid": 0, "group": "root", "mode": "0600", "owner": "root", "size": 0, "state": "file", "uid": 0}
      15 {"changed": false, "dest": "w/c", "failed": false, "gid": 1, "group": "daemon", "mode": "0644", "owner": "root", "size": 2, "state": "file", "uid": 0}
      16 {"changed": false, "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "root", "path": "w/timed", "size": 1, "state": "file", "uid": 0}
      17 {"changed": false, "failed": true, "gid": 0, "group": "root", "mode": "0755", "msg": "the directory w/full is not empty, refusing to convert it", "owner": "root", "path": "w/full", "state": "directory", "uid": 0}
      18 {"changed": false, "failed": false, "gid": 2, "group": "bin", "mode": "0700", "owner": "root", "path": "w/tree/d", "state": "directory", "uid": 0}
    times.log: |
      1551657600 1577934245
    w/dangling:
      link: /no/such
    w/empty:
      link: tree
    w/hard: |
      h
    w/l3:
      link: c
    w/link: |
      h
    w/new/: folder
    w/new/deep/: folder
    w/touched: ''
    w/empty/: null
    w/gone/: null
    w/gone/d/: null
    w/gone/d/y: null
    w/old: null
  modes:
    w/a: '0600'
    w/b: '0704'
    w/h: '0640'
    w/hard: '0640'
    w/link: '0640'
    w/new/: '0750'
    w/new/deep/: '0750'
    w/t: '0600'
    w/touched: '0600'
    w/tree/: '0700'
    w/tree/d/: '0700'
    w/tree/d/g: '0600'
    w/tree/f: '0600'
