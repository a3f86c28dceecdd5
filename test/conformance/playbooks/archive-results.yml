about: Whole results of archive in a check, a first and a second run, and its failures.
argv:
  - site.yml
lab:
  - throwaway
needs:
  - zip
  - unzip
after: for f in w/*.t*; do echo "$f"; tar -tf "$f" | grep -v /$ | sort; done >lists.log; unzip -Z1 w/e.zip | grep -v /$ | sort >>lists.log; zcat one.gz >>lists.log; rm -r w one.gz
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings, size, archived, expanded_paths]
        calls:
          - {path: "{{ d }}/s", dest: w/a.tgz, mode: "0600"}
          - {path: "{{ d }}/s/*", dest: w/b.tbz, format: bz2, exclude_path: ["{{ d }}/s/l"]}
          - {path: ["{{ d }}/s/", "{{ d }}/nosuch"], dest: w/c.tar, format: tar, exclusion_patterns: ["*.log"]}
          - {path: one, dest: w/d.txz, format: xz, force_archive: true}
          - {path: [s/a, s/d], dest: w/e.zip, format: zip}
          - {path: one}
          - {path: "{{ d }}/gone", dest: w/f.tgz, remove: true}
        mistakes:
          - {path: [s/a, one]}
          - {path: "nosuch*", dest: w/x.gz}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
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
          {% if round != 'check' %}{{ r.archived | default([]) | select('search', '/[abx]$') | sort }} {{ r.expanded_paths | default([]) | sort }}
          {% endif %}
          {% endfor %}
  s/a: |
    a
  s/d/b: |
    b
  s/d/c.log: |
    c
  s/l:
    link: a
  one: |
    1
  gone/x: x
  w/: ''
expect:
  exit: 0
  recap:
    localhost: ok=12 changed=6 ignored=1
  files:
    check.log: |
      1 {"arcroot": "$CASE/", "changed": true, "dest": "w/a.tgz", "dest_state": "absent", "expanded_exclude_paths": [], "failed": false, "missing": []}
      2 {"arcroot": "$CASE/s/", "changed": true, "dest": "w/b.tbz", "dest_state": "absent", "expanded_exclude_paths": ["$CASE/s/l"], "failed": false, "missing": []}
      3 {"arcroot": "$CASE/", "changed": true, "dest": "w/c.tar", "dest_state": "absent", "expanded_exclude_paths": [], "failed": false, "missing": ["$CASE/nosuch"]}
      4 {"arcroot": "", "changed": true, "dest": "w/d.txz", "dest_state": "absent", "expanded_exclude_paths": [], "failed": false, "missing": []}
      5 {"arcroot": "s/", "changed": true, "dest": "w/e.zip", "dest_state": "absent", "expanded_exclude_paths": [], "failed": false, "missing": []}
      6 {"arcroot": "", "changed": true, "dest": "one.gz", "dest_state": "absent", "expanded_exclude_paths": [], "failed": false, "missing": []}
      7 {"arcroot": "$CASE/", "changed": true, "dest": "w/f.tgz", "dest_state": "absent", "expanded_exclude_paths": [], "failed": false, "missing": []}
    first.log: |
      1 {"arcroot": "$CASE/", "changed": true, "dest": "w/a.tgz", "dest_state": "archive", "expanded_exclude_paths": [], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0600", "owner": "root", "state": "file", "uid": 0}
      ['$CASE/s/a', '$CASE/s/d/b'] ['$CASE/s']
      2 {"arcroot": "$CASE/s/", "changed": true, "dest": "w/b.tbz", "dest_state": "archive", "expanded_exclude_paths": ["$CASE/s/l"], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
      ['$CASE/s/a', '$CASE/s/d/b'] ['$CASE/s/a', '$CASE/s/d', '$CASE/s/l']
      3 {"arcroot": "$CASE/", "changed": true, "dest": "w/c.tar", "dest_state": "incomplete", "expanded_exclude_paths": [], "failed": false, "gid": 0, "group": "root", "missing": ["$CASE/nosuch"], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
      ['$CASE/s/a', '$CASE/s/d/b'] ['$CASE/nosuch', '$CASE/s/']
      4 {"arcroot": "", "changed": true, "dest": "w/d.txz", "dest_state": "archive", "expanded_exclude_paths": [], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
      [] ['one']
      5 {"arcroot": "s/", "changed": true, "dest": "w/e.zip", "dest_state": "archive", "expanded_exclude_paths": [], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
      ['s/a', 's/d/b'] ['s/a', 's/d']
      6 {"arcroot": "", "changed": true, "dest": "one.gz", "dest_state": "compress", "expanded_exclude_paths": [], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
      [] ['one']
      7 {"arcroot": "$CASE/", "changed": true, "dest": "w/f.tgz", "dest_state": "archive", "expanded_exclude_paths": [], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
      ['$CASE/gone/x'] ['$CASE/gone']
    lists.log: |
      w/a.tgz
      s/a
      s/d/b
      s/d/c.log
      s/l
      w/b.tbz
      a
      d/b
      d/c.log
      w/c.tar
      s/a
      s/d/b
      s/l
      w/d.txz
      one
      w/f.tgz
      gone/x
      a
      d/b
      d/c.log
      1
    mistakes.log: |
      1 {"changed": false, "dest": "None", "failed": true, "msg": "Error, must specify \"dest\" when archiving multiple files or trees", "path": "s/a, one"}
      [] []
      2 {"changed": false, "expanded_exclude_paths": "", "failed": true, "msg": "Error, no source paths were found", "path": "nosuch*"}
      [] []
    second.log: |
      1 {"arcroot": "$CASE/", "changed": false, "dest": "w/a.tgz", "dest_state": "archive", "expanded_exclude_paths": [], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0600", "owner": "root", "state": "file", "uid": 0}
      ['$CASE/s/a', '$CASE/s/d/b'] ['$CASE/s']
      2 {"arcroot": "$CASE/s/", "changed": false, "dest": "w/b.tbz", "dest_state": "archive", "expanded_exclude_paths": ["$CASE/s/l"], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
      ['$CASE/s/a', '$CASE/s/d/b'] ['$CASE/s/a', '$CASE/s/d', '$CASE/s/l']
      3 {"arcroot": "$CASE/", "changed": false, "dest": "w/c.tar", "dest_state": "incomplete", "expanded_exclude_paths": [], "failed": false, "gid": 0, "group": "root", "missing": ["$CASE/nosuch"], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
      ['$CASE/s/a', '$CASE/s/d/b'] ['$CASE/nosuch', '$CASE/s/']
      4 {"arcroot": "", "changed": false, "dest": "w/d.txz", "dest_state": "archive", "expanded_exclude_paths": [], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
      [] ['one']
      5 {"arcroot": "s/", "changed": false, "dest": "w/e.zip", "dest_state": "archive", "expanded_exclude_paths": [], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
      ['s/a', 's/d/b'] ['s/a', 's/d']
      6 {"arcroot": "", "changed": false, "dest": "one.gz", "dest_state": "compress", "expanded_exclude_paths": [], "failed": false, "gid": 0, "group": "root", "missing": [], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
      [] ['one']
      7 {"arcroot": "$CASE/", "changed": false, "dest": "w/f.tgz", "dest_state": "archive", "expanded_exclude_paths": [], "failed": false, "gid": 0, "group": "root", "missing": ["$CASE/gone"], "mode": "0644", "owner": "root", "state": "file", "uid": 0}
      [] ['$CASE/gone']
    gone/: null
    gone/x: null
    w/: null
