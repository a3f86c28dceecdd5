about: Whole results of find for each of its filters.
argv:
  - site.yml
lab:
  - throwaway
before: touch -d "10 days ago" w/b.log
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings, files]
        calls:
          - {paths: v, get_checksum: true}
          - {paths: w}
          - {paths: w/, recurse: true, hidden: true}
          - {paths: w, recurse: true, file_type: any}
          - {paths: w, recurse: true, file_type: link}
          - {paths: w, recurse: true, file_type: directory, follow: true}
          - {paths: w, recurse: true, depth: 2, patterns: "*.txt,[b].l?g", excludes: "a*"}
          - {paths: w, recurse: true, depth: 1}
          - {paths: w, recurse: true, patterns: ['[ac]\.t'], use_regex: true}
          - {paths: w, recurse: true, contains: two}
          - {paths: w, recurse: true, contains: 'e\ntwo', read_whole_file: true}
          - {paths: w, age: 1w}
          - {paths: w, age: -1d}
          - {paths: w, size: 1k}
          - {paths: w, size: -20, file_type: any}
          - {paths: w, recurse: true, mode: "0600"}
          - {paths: w, recurse: true, mode: "u=x", exact_mode: false}
          - {paths: w/d/e, limit: 1}
          - {paths: [w/d, nosuch, w/a.txt]}
          - {paths: w/l}
          - {paths: w, age: soon}
          - {paths: w, size: big}
          - {paths: w, limit: 0}
          - {paths: w, mode: 420}
      tasks:
        - include_tasks: round.yml
          loop: [first]
          loop_control: {loop_var: round}
  round.yml: |
    - find: "{{ item }}"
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
          {{ r.files | default([]) | map(attribute='path') | sort | join(' ') }}
          {% if r.item.paths == 'v' %}{{ r.files[0] | dict2items | rejectattr('key', 'search', 'time|inode|dev|block|disk') | items2dict | to_json(sort_keys=true) }} {{ r.files[0] | sort | join(' ') }}
          {% endif %}
          {% endfor %}
  w/a.txt: |
    one
    two words
  w/b.log: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
  w/.hidden: h
  w/d/c.txt: |
    two
  w/d/e/f.txt: f
  w/.h/g.txt: g
  w/l:
    link: d
  w/lf:
    link: a.txt
  v/one: '1'
modes:
  w/b.log: '0600'
  w/d/c.txt: '0755'
expect:
  exit: 0
  recap:
    localhost: ok=3 changed=1 ignored=1
  files:
    first.log: |+
      1 {"changed": false, "examined": 1, "failed": false, "matched": 1, "msg": "All paths examined", "skipped_paths": {}}
      v/one
      {"checksum": "356a192b7913b04c54574d18c28d46e6395428ab", "gid": 0, "gr_name": "root", "isblk": false, "ischr": false, "isdir": false, "isfifo": false, "isgid": false, "islnk": false, "isreg": true, "issock": false, "isuid": false, "mode": "0644", "nlink": 1, "path": "v/one", "pw_name": "root", "rgrp": true, "roth": true, "rusr": true, "size": 1, "uid": 0, "wgrp": false, "woth": false, "wusr": true, "xgrp": false, "xoth": false, "xusr": false} atime checksum ctime dev gid gr_name inode isblk ischr isdir isfifo isgid islnk isreg issock isuid mode mtime nlink path pw_name rgrp roth rusr size uid wgrp woth wusr xgrp xoth xusr
      2 {"changed": false, "examined": 7, "failed": false, "matched": 2, "msg": "All paths examined", "skipped_paths": {}}
      w/a.txt w/b.log
      3 {"changed": false, "examined": 11, "failed": false, "matched": 6, "msg": "All paths examined", "skipped_paths": {}}
      w/.h/g.txt w/.hidden w/a.txt w/b.log w/d/c.txt w/d/e/f.txt
      4 {"changed": false, "examined": 11, "failed": false, "matched": 9, "msg": "All paths examined", "skipped_paths": {}}
      w/.h/g.txt w/a.txt w/b.log w/d w/d/c.txt w/d/e w/d/e/f.txt w/l w/lf
      5 {"changed": false, "examined": 11, "failed": false, "matched": 2, "msg": "All paths examined", "skipped_paths": {}}
      w/l w/lf
      6 {"changed": false, "examined": 14, "failed": false, "matched": 3, "msg": "All paths examined", "skipped_paths": {}}
      w/d w/d/e w/l/e
      7 {"changed": false, "examined": 11, "failed": false, "matched": 3, "msg": "All paths examined", "skipped_paths": {}}
      w/.h/g.txt w/b.log w/d/c.txt
      8 {"changed": false, "examined": 10, "failed": false, "matched": 2, "msg": "All paths examined", "skipped_paths": {}}
      w/a.txt w/b.log
      9 {"changed": false, "examined": 11, "failed": false, "matched": 2, "msg": "All paths examined", "skipped_paths": {}}
      w/a.txt w/d/c.txt
      10 {"changed": false, "examined": 11, "failed": false, "matched": 2, "msg": "All paths examined", "skipped_paths": {}}
      w/a.txt w/d/c.txt
      11 {"changed": false, "examined": 11, "failed": false, "matched": 1, "msg": "All paths examined", "skipped_paths": {}}
      w/a.txt
      12 {"changed": false, "examined": 7, "failed": false, "matched": 1, "msg": "All paths examined", "skipped_paths": {}}
      w/b.log
      13 {"changed": false, "examined": 7, "failed": false, "matched": 1, "msg": "All paths examined", "skipped_paths": {}}
      w/a.txt
      14 {"changed": false, "examined": 7, "failed": false, "matched": 1, "msg": "All paths examined", "skipped_paths": {}}
      w/b.log
      15 {"changed": false, "examined": 7, "failed": false, "matched": 4, "msg": "All paths examined", "skipped_paths": {}}
      w/a.txt w/d w/l w/lf
      16 {"changed": false, "examined": 11, "failed": false, "matched": 1, "msg": "All paths examined", "skipped_paths": {}}
      w/b.log
      17 {"changed": false, "examined": 11, "failed": false, "matched": 1, "msg": "All paths examined", "skipped_paths": {}}
      w/d/c.txt
      18 {"changed": false, "examined": 1, "failed": false, "matched": 1, "msg": "Limit of matches reached", "skipped_paths": {}}
      w/d/e/f.txt
      19 {"changed": false, "examined": 2, "failed": false, "matched": 1, "msg": "Not all paths examined, check warnings for details", "skipped_paths": {"nosuch": "'nosuch' is not a directory", "w/a.txt": "'w/a.txt' is not a directory"}}
      w/d/c.txt
      20 {"changed": false, "examined": 2, "failed": false, "matched": 1, "msg": "All paths examined", "skipped_paths": {}}
      w/l/c.txt
      21 {"age": "soon", "changed": false, "failed": true, "msg": "failed to process age"}

      22 {"changed": false, "failed": true, "msg": "failed to process size", "size": "big"}

      23 {"changed": false, "failed": true, "msg": "limit cannot be 0 (use None for unlimited)"}

      24 {"changed": false, "failed": true, "msg": "argument 'mode' is not a string and conversion is not allowed, value is of type int"}

...
