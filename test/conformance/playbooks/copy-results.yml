about: Whole results of copy in a check, a first and a second run, and its failures.
argv:
  - site.yml
lab:
  - throwaway
before: chown daemon:bin w/old
after: find w -mindepth 1 ! -name '*~' -printf '%p %u:%g %n\n' | LC_ALL=C sort >owners.log
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings, src]
        calls:
          - {content: "new\n", dest: w/new, owner: daemon, mode: "0600"}
          - {src: s.txt, dest: w/old, backup: true, validate: "grep -q source %s"}
          - {src: s.txt, dest: w/same, group: bin}
          - {src: s.txt, dest: w/kept, force: false}
          - {src: s.txt, dest: w/l, follow: true}
          - {src: s.txt, dest: w/l2}
          - {src: x.sh, dest: w/dir, mode: preserve}
          - {src: s.txt, dest: w/made/deep/, directory_mode: "0750", owner: daemon}
          - {content: {b: 1, a: [é]}, dest: w/json}
          - {src: tree, dest: w/t1, mode: "0600", directory_mode: "0700", group: bin}
          - {src: tree/, dest: w/t2, local_follow: false}
          - {src: one/, dest: w/t3}
          - {src: r/f, dest: w/rf, remote_src: true}
          - {src: r/f, dest: w/dir/, remote_src: true, mode: preserve}
          - {src: r/tree, dest: w/r1, remote_src: true, owner: daemon}
          - {src: r/tree/, dest: w/r2, remote_src: true, mode: "0740", directory_mode: "0750"}
        mistakes:
          - {dest: w/x}
          - {content: a, src: s.txt, dest: w/x}
          - {content: a, dest: w/x/}
          - {content: a, dest: w/dir}
          - {content: a, dest: w/no/x}
          - {src: nosuch, dest: w/x, remote_src: true}
          - {content: a, dest: w/x, validate: "sh -c 'echo out; echo err >&2; exit 3' %s"}
          - {content: a, dest: w/x, checksum: abc}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - copy: "{{ item }}"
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
  files/s.txt: |
    source
  files/x.sh: |
    run
  files/tree/a: |
    a
  files/tree/d/b: |
    b
  files/tree/e/: ''
  files/tree/l:
    link: a
  files/one/only: |
    1
  w/old: |
    old
  w/same: |
    source
  w/kept: |
    kept
  w/t: |
    t
  w/l:
    link: t
  w/l2:
    link: same
  w/dir/: ''
  r/f: |
    remote
  r/tree/a: |
    a
  r/tree/d/b: |
    b
  r/tree/l:
    link: a
modes:
  files/x.sh: '0750'
  w/old: '0640'
  r/f: '0604'
  r/tree/a: '0600'
expect:
  exit: 0
  recap:
    localhost: ok=12 changed=6 ignored=1
  files:
    check.log: |
      1 {"changed": true, "diff": [{"after": "new\n", "after_header": "w/new", "before": ""}], "failed": false}
      2 {"changed": true, "diff": [{"after": "source\n", "after_header": "$CASE/files/s.txt", "before": "old\n", "before_header": "w/old"}], "failed": false}
      3 {"changed": true, "checksum": "e04ff2983499c33b1597bd03d23b30ec20d78a61", "dest": "w/same", "diff": {"after": {"group": 2, "path": "w/same"}, "before": {"group": 0, "path": "w/same"}}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "root", "path": "w/same", "size": 7, "state": "file", "uid": 0}
      4 {"changed": false, "dest": "w/kept", "failed": false}
      5 {"changed": true, "diff": [{"after": "source\n", "after_header": "$CASE/files/s.txt", "before": "t\n", "before_header": "w/l"}], "failed": false}
      6 {"changed": true, "diff": [{"after": "source\n", "after_header": "$CASE/files/s.txt", "before": "source\n", "before_header": "w/l2"}], "failed": false}
      7 {"changed": true, "diff": [{"after": "run\n", "after_header": "$CASE/files/x.sh", "before": ""}], "failed": false}
      8 {"changed": true, "diff": [{"after": "source\n", "after_header": "$CASE/files/s.txt", "before": ""}], "failed": false}
      9 {"changed": true, "diff": [{"after": "{\"b\": 1, \"a\": [\"\\u00e9\"]}", "after_header": "w/json", "before": ""}], "failed": false}
      10 {"changed": true, "dest": "w/t1/", "failed": false}
      11 {"changed": true, "dest": "w/t2/", "failed": false}
      12 {"changed": true, "diff": [{"after": "1\n", "after_header": "$CASE/files/one/only", "before": ""}], "failed": false}
      13 {"changed": true, "checksum": "a6f648d2c4a384469a208f96210b7af23f027a62", "dest": "w/rf", "failed": false, "md5sum": "61a4e3e60c063d1e472dd780f64e6cad"}
      14 {"changed": true, "checksum": "a6f648d2c4a384469a208f96210b7af23f027a62", "dest": "w/dir/f", "failed": false, "md5sum": "61a4e3e60c063d1e472dd780f64e6cad"}
      15 {"changed": true, "checksum": null, "dest": "w/r1", "failed": false, "md5sum": null}
      16 {"changed": true, "checksum": null, "dest": "w/r2", "failed": false, "md5sum": null}
    first.log: |
      1 {"changed": true, "checksum": "389cc6b7ae5a659383eab5dfc253764eccf84732", "dest": "w/new", "diff": [{"after": "new\n", "after_header": "w/new", "before": ""}], "failed": false, "gid": 0, "group": "root", "md5sum": "9cd599a3523898e6a12e13ec787da50a", "mode": "0600", "owner": "daemon", "size": 4, "state": "file", "uid": 1}
      2 {"backup_file": "w/old.BACKUP~", "changed": true, "checksum": "e04ff2983499c33b1597bd03d23b30ec20d78a61", "dest": "w/old", "diff": [{"after": "source\n", "after_header": "$CASE/files/s.txt", "before": "old\n", "before_header": "w/old"}], "failed": false, "gid": 2, "group": "bin", "md5sum": "a50fbf9fe847b7dd34a032b206c1d45c", "mode": "0640", "owner": "daemon", "size": 7, "state": "file", "uid": 1}
      3 {"changed": true, "checksum": "e04ff2983499c33b1597bd03d23b30ec20d78a61", "dest": "w/same", "diff": {"after": {"group": 2, "path": "w/same"}, "before": {"group": 0, "path": "w/same"}}, "failed": false, "gid": 2, "group": "bin", "mode": "0644", "owner": "root", "path": "w/same", "size": 7, "state": "file", "uid": 0}
      4 {"changed": false, "dest": "w/kept", "failed": false}
      5 {"changed": true, "checksum": "e04ff2983499c33b1597bd03d23b30ec20d78a61", "dest": "$CASE/w/t", "diff": [{"after": "source\n", "after_header": "$CASE/files/s.txt", "before": "t\n", "before_header": "w/l"}], "failed": false, "gid": 0, "group": "root", "md5sum": "a50fbf9fe847b7dd34a032b206c1d45c", "mode": "0644", "owner": "root", "size": 7, "state": "file", "uid": 0}
      6 {"changed": true, "checksum": "e04ff2983499c33b1597bd03d23b30ec20d78a61", "dest": "w/l2", "diff": [{"after": "source\n", "after_header": "$CASE/files/s.txt", "before": "source\n", "before_header": "w/l2"}], "failed": false, "gid": 0, "group": "root", "md5sum": "a50fbf9fe847b7dd34a032b206c1d45c", "mode": "0644", "owner": "root", "size": 7, "state": "file", "uid": 0}
      7 {"changed": true, "checksum": "1151e71905f3d94b49b08c98164eb773dba80def", "dest": "w/dir/x.sh", "diff": [{"after": "run\n", "after_header": "$CASE/files/x.sh", "before": ""}], "failed": false, "gid": 0, "group": "root", "md5sum": "b0f24e3d11bfe3d31529d1b9f2745cfd", "mode": "0750", "owner": "root", "size": 4, "state": "file", "uid": 0}
      8 {"changed": true, "checksum": "e04ff2983499c33b1597bd03d23b30ec20d78a61", "dest": "w/made/deep/s.txt", "diff": [{"after": "source\n", "after_header": "$CASE/files/s.txt", "before": ""}], "failed": false, "gid": 0, "group": "root", "md5sum": "a50fbf9fe847b7dd34a032b206c1d45c", "mode": "0644", "owner": "daemon", "size": 7, "state": "file", "uid": 1}
      9 {"changed": true, "checksum": "e6179fe6ef973ce90baad6808daa96b931ab6d45", "dest": "w/json", "diff": [{"after": "{\"b\": 1, \"a\": [\"\\u00e9\"]}", "after_header": "w/json", "before": ""}], "failed": false, "gid": 0, "group": "root", "md5sum": "b09615c231507e7e34774820d91dcb94", "mode": "0644", "owner": "root", "size": 25, "state": "file", "uid": 0}
      10 {"changed": true, "dest": "w/t1/", "failed": false}
      11 {"changed": true, "dest": "w/t2/", "failed": false}
      12 {"changed": true, "checksum": "e5fa44f2b31c1fb553b6021e7360d07d5d91ff5e", "dest": "w/t3/only", "diff": [{"after": "1\n", "after_header": "$CASE/files/one/only", "before": ""}], "failed": false, "gid": 0, "group": "root", "md5sum": "b026324c6904b2a9cb4b88d6d61c81d1", "mode": "0644", "owner": "root", "size": 2, "state": "file", "uid": 0}
      13 {"changed": true, "checksum": "a6f648d2c4a384469a208f96210b7af23f027a62", "dest": "w/rf", "failed": false, "gid": 0, "group": "root", "md5sum": "61a4e3e60c063d1e472dd780f64e6cad", "mode": "0644", "owner": "root", "size": 7, "state": "file", "uid": 0}
      14 {"changed": true, "checksum": "a6f648d2c4a384469a208f96210b7af23f027a62", "dest": "w/dir/f", "failed": false, "gid": 0, "group": "root", "md5sum": "61a4e3e60c063d1e472dd780f64e6cad", "mode": "0604", "owner": "root", "size": 7, "state": "file", "uid": 0}
      15 {"changed": true, "checksum": null, "dest": "w/r1", "failed": false, "gid": 0, "group": "root", "md5sum": null, "mode": "0755", "owner": "daemon", "state": "directory", "uid": 1}
      16 {"changed": true, "checksum": null, "dest": "w/r2", "failed": false, "gid": 0, "group": "root", "md5sum": null, "mode": "0740", "owner": "root", "state": "directory", "uid": 0}
    mistakes.log: |
      1 {"changed": false, "failed": true, "msg": "src (or content) is required"}
      2 {"changed": false, "failed": true, "msg": "src and content are mutually exclusive"}
      3 {"changed": false, "failed": true, "msg": "can not use content with a dir as dest"}
      4 {"changed": false, "failed": true, "msg": "can not use content with a dir as dest"}
      5 {"changed": false, "checksum": "86f7e437faa5a7fce15d1ddcb9eaeaea377667b8", "failed": true, "msg": "Destination directory w/no does not exist"}
      6 {"changed": false, "failed": true, "msg": "Source nosuch not found"}
      7 {"changed": false, "checksum": "86f7e437faa5a7fce15d1ddcb9eaeaea377667b8", "exit_status": 3, "failed": true, "msg": "failed to validate", "stderr": "err\n", "stderr_lines": ["err"], "stdout": "out\n", "stdout_lines": ["out"]}
      8 {"changed": false, "checksum": "86f7e437faa5a7fce15d1ddcb9eaeaea377667b8", "expected_checksum": "abc", "failed": true, "msg": "Copied file does not match the expected checksum. Transfer failed."}
    owners.log: |
      w/dir root:root 2
      w/dir/f root:root 1
      w/dir/x.sh root:root 1
      w/json root:root 1
      w/kept root:root 1
      w/l root:root 1
      w/l2 root:root 1
      w/made daemon:root 3
      w/made/deep daemon:root 2
      w/made/deep/s.txt daemon:root 1
      w/new daemon:root 1
      w/old daemon:bin 1
      w/r1 daemon:root 3
      w/r1/tree daemon:root 3
      w/r1/tree/a daemon:root 1
      w/r1/tree/d daemon:root 2
      w/r1/tree/d/b daemon:root 1
      w/r1/tree/l daemon:root 1
      w/r2 root:root 3
      w/r2/a root:root 1
      w/r2/d root:root 2
      w/r2/d/b root:root 1
      w/r2/l root:root 1
      w/rf root:root 1
      w/same root:bin 1
      w/t root:root 1
      w/t1 root:bin 3
      w/t1/tree root:bin 4
      w/t1/tree/a root:bin 1
      w/t1/tree/d root:bin 2
      w/t1/tree/d/b root:bin 1
      w/t1/tree/e root:bin 2
      w/t1/tree/l root:bin 1
      w/t2 root:root 4
      w/t2/a root:root 1
      w/t2/d root:root 2
      w/t2/d/b root:root 1
      w/t2/e root:root 2
      w/t2/l root:root 1
      w/t3 root:root 2
      w/t3/only root:root 1
    second.log: |
      1 {"changed": false, "checksum": "389cc6b7ae5a659383eab5dfc253764eccf84732", "dest": "w/new", "diff": [], "failed": false, "gid": 0, "group": "root", "mode": "0600", "owner": "daemon", "path": "w/new", "size": 4, "state": "file", "uid": 1}
      2 {"changed": false, "checksum": "e04ff2983499c33b1597bd03d23b30ec20d78a61", "dest": "w/old", "diff": [], "failed": false, "gid": 2, "group": "bin", "mode": "0640", "owner": "daemon", "path": "w/old", "size": 7, "state": "file", "uid": 1}
      3 {"changed": false, "checksum": "e04ff2983499c33b1597bd03d23b30ec20d78a61", "dest": "w/same", "diff": [], "failed": false, "gid": 2, "group": "bin", "mode": "0644", "owner": "root", "path": "w/same", "size": 7, "state": "file", "uid": 0}
      4 {"changed": false, "dest": "w/kept", "failed": false}
      5 {"changed": false, "checksum": "e04ff2983499c33b1597bd03d23b30ec20d78a61", "dest": "$CASE/w/t", "diff": [], "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "root", "path": "$CASE/w/t", "size": 7, "state": "file", "uid": 0}
      6 {"changed": false, "checksum": "e04ff2983499c33b1597bd03d23b30ec20d78a61", "dest": "w/l2", "diff": [], "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "root", "path": "w/l2", "size": 7, "state": "file", "uid": 0}
      7 {"changed": false, "checksum": "1151e71905f3d94b49b08c98164eb773dba80def", "dest": "w/dir/x.sh", "diff": [], "failed": false, "gid": 0, "group": "root", "mode": "0750", "owner": "root", "path": "w/dir/x.sh", "size": 4, "state": "file", "uid": 0}
      8 {"changed": false, "checksum": "e04ff2983499c33b1597bd03d23b30ec20d78a61", "dest": "w/made/deep/s.txt", "diff": [], "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "daemon", "path": "w/made/deep/s.txt", "size": 7, "state": "file", "uid": 1}
      9 {"changed": false, "checksum": "e6179fe6ef973ce90baad6808daa96b931ab6d45", "dest": "w/json", "diff": [], "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "root", "path": "w/json", "size": 25, "state": "file", "uid": 0}
      10 {"changed": false, "dest": "w/t1/", "failed": false}
      11 {"changed": false, "dest": "w/t2/", "failed": false}
      12 {"changed": false, "checksum": "e5fa44f2b31c1fb553b6021e7360d07d5d91ff5e", "dest": "w/t3/only", "diff": [], "failed": false, "gid": 0, "group": "root", "mode": "0644", "owner": "root", "path": "w/t3/only", "size": 2, "state": "file", "uid": 0}
      13 {"changed": false, "checksum": "a6f648d2c4a384469a208f96210b7af23f027a62", "dest": "w/rf", "failed": false, "gid": 0, "group": "root", "md5sum": "61a4e3e60c063d1e472dd780f64e6cad", "mode": "0644", "owner": "root", "size": 7, "state": "file", "uid": 0}
      14 {"changed": false, "checksum": "a6f648d2c4a384469a208f96210b7af23f027a62", "dest": "w/dir/f", "failed": false, "gid": 0, "group": "root", "md5sum": "61a4e3e60c063d1e472dd780f64e6cad", "mode": "0604", "owner": "root", "size": 7, "state": "file", "uid": 0}
      15 {"changed": false, "checksum": null, "dest": "w/r1/tree", "failed": false, "gid": 0, "group": "root", "md5sum": null, "mode": "0755", "owner": "daemon", "state": "directory", "uid": 1}
      16 {"changed": false, "checksum": null, "dest": "w/r2/", "failed": false, "gid": 0, "group": "root", "md5sum": null, "mode": "0740", "owner": "root", "state": "directory", "uid": 0}
    w/dir/f: |
      remote
    w/dir/x.sh: |
      run
    w/json: '{"b": 1, "a": ["\u00e9"]}'
    w/l2: |
      source
    w/made/: folder
    w/made/deep/: folder
    w/made/deep/s.txt: |
      source
    w/new: |
      new
    w/old: |
      source
    w/old.BACKUP~: |
      old
    w/r1/: folder
    w/r1/tree/: folder
    w/r1/tree/a: |
      a
    w/r1/tree/d/: folder
    w/r1/tree/d/b: |
      b
    w/r1/tree/l:
      link: a
    w/r2/: folder
    w/r2/a: |
      a
    w/r2/d/: folder
    w/r2/d/b: |
      b
    w/r2/l:
      link: a
    w/rf: |
      remote
    w/t: |
      source
    w/t1/: folder
    w/t1/tree/: folder
    w/t1/tree/a: |
      a
    w/t1/tree/d/: folder
    w/t1/tree/d/b: |
      b
    w/t1/tree/e/: folder
    w/t1/tree/l: |
      a
    w/t2/: folder
    w/t2/a: |
      a
    w/t2/d/: folder
    w/t2/d/b: |
      b
    w/t2/e/: folder
    w/t2/l:
      link: a
    w/t3/: folder
    w/t3/only: |
      1
  modes:
    w/dir/f: '0604'
    w/dir/x.sh: '0750'
    w/made/: '0750'
    w/made/deep/: '0750'
    w/new: '0600'
    w/old.BACKUP~: '0640'
    w/r1/tree/a: '0600'
    w/r2/: '0740'
    w/r2/a: '0600'
    w/t1/: '0700'
    w/t1/tree/: '0700'
    w/t1/tree/a: '0600'
    w/t1/tree/d/: '0700'
    w/t1/tree/d/b: '0600'
    w/t1/tree/e/: '0700'
    w/t1/tree/l: '0600'
