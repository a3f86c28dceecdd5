about: Whole results of lineinfile in a check, a first and a second run, and its failures.
argv:
  - site.yml
lab:
  - throwaway
after: find w -mindepth 1 ! -name '*~' -printf '%p %u:%g %n\n' | LC_ALL=C sort >owners.log
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings]
        calls:
          - {path: w/a, regexp: ^port, line: port=3, backup: true, mode: "0600"}
          - {path: w/b, regexp: ^port, line: port=3, firstmatch: true}
          - {path: w/c, line: x, insertafter: ^port}
          - {path: w/c, line: y, insertbefore: ^port, firstmatch: true}
          - {path: w/d, line: first, insertbefore: BOF}
          - {path: w/d, line: last, insertbefore: nomatch}
          - {path: w/e, regexp: '^(name)=(a)$', line: '\2=\1', backrefs: true}
          - {path: w/f, search_string: port=, state: absent}
          - {path: w/g, line: end}
          - {path: w/h, line: name=a, owner: daemon}
          - {path: w/i, regexp: ^nomatch, line: name=a, insertafter: ^port}
          - {path: w/j, search_string: "=a", line: "two\nlines"}
          - {path: w/link, line: linked}
          - {path: w/empty, line: x, insertafter: y}
          - {path: w/new/file, line: x, create: true, mode: "0640"}
          - {path: w/none, line: x, state: absent}
          - {path: w/b, line: name=a, state: absent}
        mistakes:
          - {path: w/none, line: x}
          - {path: w, line: x}
          - {path: w/a}
          - {path: w/a, state: absent}
          - {path: w/a, line: x, backrefs: true}
          - {path: w/a, line: x, validate: "sh -c 'echo err >&2; exit 3' %s"}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - lineinfile: "{{ item }}"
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
  w/a: |-
    # top
    port=1
    name=a
    port=2
    end
  w/b: |-
    # top
    port=1
    name=a
    port=2
    end
  w/c: |-
    # top
    port=1
    name=a
    port=2
    end
  w/d: |-
    # top
    port=1
    name=a
    port=2
    end
  w/e: |-
    # top
    port=1
    name=a
    port=2
    end
  w/f: |-
    # top
    port=1
    name=a
    port=2
    end
  w/g: |-
    # top
    port=1
    name=a
    port=2
    end
  w/h: |-
    # top
    port=1
    name=a
    port=2
    end
  w/i: |-
    # top
    port=1
    name=a
    port=2
    end
  w/j: |-
    # top
    port=1
    name=a
    port=2
    end
  w/k: |-
    # top
    port=1
    name=a
    port=2
    end
  w/empty: ''
  w/link:
    link: k
expect:
  exit: 0
  recap:
    localhost: ok=12 changed=7 ignored=1
  files:
    check.log: |
      1 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=3\nend", "after_header": "w/a (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/a (content)"}, {"after": {"mode": "0600"}, "after_header": "w/a (file attributes)", "before": {"mode": "0644"}, "before_header": "w/a (file attributes)"}], "failed": false, "msg": "line replaced and ownership, perms or SE linux context changed"}
      2 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=3\nname=a\nport=2\nend", "after_header": "w/b (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/b (content)"}, {"after_header": "w/b (file attributes)", "before_header": "w/b (file attributes)"}], "failed": false, "msg": "line replaced"}
      3 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nx\nend", "after_header": "w/c (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/c (content)"}, {"after_header": "w/c (file attributes)", "before_header": "w/c (file attributes)"}], "failed": false, "msg": "line added"}
      4 {"backup": "", "changed": true, "diff": [{"after": "# top\ny\nport=1\nname=a\nport=2\nend", "after_header": "w/c (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/c (content)"}, {"after_header": "w/c (file attributes)", "before_header": "w/c (file attributes)"}], "failed": false, "msg": "line added"}
      5 {"backup": "", "changed": true, "diff": [{"after": "first\n# top\nport=1\nname=a\nport=2\nend", "after_header": "w/d (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/d (content)"}, {"after_header": "w/d (file attributes)", "before_header": "w/d (file attributes)"}], "failed": false, "msg": "line added"}
      6 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nend\nlast\n", "after_header": "w/d (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/d (content)"}, {"after_header": "w/d (file attributes)", "before_header": "w/d (file attributes)"}], "failed": false, "msg": "line added"}
      7 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\na=name\nport=2\nend", "after_header": "w/e (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/e (content)"}, {"after_header": "w/e (file attributes)", "before_header": "w/e (file attributes)"}], "failed": false, "msg": "line replaced"}
      8 {"backup": "", "changed": true, "diff": [{"after": "# top\nname=a\nend", "after_header": "w/f (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/f (content)"}, {"after_header": "w/f (file attributes)", "before_header": "w/f (file attributes)"}], "failed": false, "found": 2, "msg": "2 line(s) removed"}
      9 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nend\n", "after_header": "w/g (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/g (content)"}, {"after_header": "w/g (file attributes)", "before_header": "w/g (file attributes)"}], "failed": false, "msg": "line replaced"}
      10 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nend", "after_header": "w/h (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/h (content)"}, {"after": {"owner": 1}, "after_header": "w/h (file attributes)", "before": {"owner": 0}, "before_header": "w/h (file attributes)"}], "failed": false, "msg": "ownership, perms or SE linux context changed"}
      11 {"backup": "", "changed": false, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nend", "after_header": "w/i (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/i (content)"}, {"after_header": "w/i (file attributes)", "before_header": "w/i (file attributes)"}], "failed": false, "msg": ""}
      12 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\ntwo\nlines\nport=2\nend", "after_header": "w/j (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/j (content)"}, {"after_header": "w/j (file attributes)", "before_header": "w/j (file attributes)"}], "failed": false, "msg": "line replaced"}
      13 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nend\nlinked\n", "after_header": "w/link (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/link (content)"}, {"after_header": "w/link (file attributes)", "before_header": "w/link (file attributes)"}], "failed": false, "msg": "line added"}
      14 {"backup": "", "changed": true, "diff": [{"after": "x\n", "after_header": "w/empty (content)", "before": "", "before_header": "w/empty (content)"}, {"after_header": "w/empty (file attributes)", "before_header": "w/empty (file attributes)"}], "failed": false, "msg": "line added"}
      15 {"backup": "", "changed": true, "diff": {"after": "x\n", "after_header": "w/new/file (content)", "before": "", "before_header": "w/new/file (content)"}, "failed": false, "msg": "line added"}
      16 {"changed": false, "failed": false, "msg": "file not present"}
      17 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\nport=2\nend", "after_header": "w/b (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/b (content)"}, {"after_header": "w/b (file attributes)", "before_header": "w/b (file attributes)"}], "failed": false, "found": 1, "msg": "1 line(s) removed"}
    first.log: |
      1 {"backup": "w/a.BACKUP~", "changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=3\nend", "after_header": "w/a (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/a (content)"}, {"after": {"mode": "0600"}, "after_header": "w/a (file attributes)", "before": {"mode": "0644"}, "before_header": "w/a (file attributes)"}], "failed": false, "msg": "line replaced and ownership, perms or SE linux context changed"}
      2 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=3\nname=a\nport=2\nend", "after_header": "w/b (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/b (content)"}, {"after_header": "w/b (file attributes)", "before_header": "w/b (file attributes)"}], "failed": false, "msg": "line replaced"}
      3 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nx\nend", "after_header": "w/c (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/c (content)"}, {"after_header": "w/c (file attributes)", "before_header": "w/c (file attributes)"}], "failed": false, "msg": "line added"}
      4 {"backup": "", "changed": true, "diff": [{"after": "# top\ny\nport=1\nname=a\nport=2\nx\nend", "after_header": "w/c (content)", "before": "# top\nport=1\nname=a\nport=2\nx\nend", "before_header": "w/c (content)"}, {"after_header": "w/c (file attributes)", "before_header": "w/c (file attributes)"}], "failed": false, "msg": "line added"}
      5 {"backup": "", "changed": true, "diff": [{"after": "first\n# top\nport=1\nname=a\nport=2\nend", "after_header": "w/d (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/d (content)"}, {"after_header": "w/d (file attributes)", "before_header": "w/d (file attributes)"}], "failed": false, "msg": "line added"}
      6 {"backup": "", "changed": true, "diff": [{"after": "first\n# top\nport=1\nname=a\nport=2\nend\nlast\n", "after_header": "w/d (content)", "before": "first\n# top\nport=1\nname=a\nport=2\nend", "before_header": "w/d (content)"}, {"after_header": "w/d (file attributes)", "before_header": "w/d (file attributes)"}], "failed": false, "msg": "line added"}
      7 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\na=name\nport=2\nend", "after_header": "w/e (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/e (content)"}, {"after_header": "w/e (file attributes)", "before_header": "w/e (file attributes)"}], "failed": false, "msg": "line replaced"}
      8 {"backup": "", "changed": true, "diff": [{"after": "# top\nname=a\nend", "after_header": "w/f (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/f (content)"}, {"after_header": "w/f (file attributes)", "before_header": "w/f (file attributes)"}], "failed": false, "found": 2, "msg": "2 line(s) removed"}
      9 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nend\n", "after_header": "w/g (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/g (content)"}, {"after_header": "w/g (file attributes)", "before_header": "w/g (file attributes)"}], "failed": false, "msg": "line replaced"}
      10 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nend", "after_header": "w/h (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/h (content)"}, {"after": {"owner": 1}, "after_header": "w/h (file attributes)", "before": {"owner": 0}, "before_header": "w/h (file attributes)"}], "failed": false, "msg": "ownership, perms or SE linux context changed"}
      11 {"backup": "", "changed": false, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nend", "after_header": "w/i (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/i (content)"}, {"after_header": "w/i (file attributes)", "before_header": "w/i (file attributes)"}], "failed": false, "msg": ""}
      12 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\ntwo\nlines\nport=2\nend", "after_header": "w/j (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/j (content)"}, {"after_header": "w/j (file attributes)", "before_header": "w/j (file attributes)"}], "failed": false, "msg": "line replaced"}
      13 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nend\nlinked\n", "after_header": "w/link (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/link (content)"}, {"after_header": "w/link (file attributes)", "before_header": "w/link (file attributes)"}], "failed": false, "msg": "line added"}
      14 {"backup": "", "changed": true, "diff": [{"after": "x\n", "after_header": "w/empty (content)", "before": "", "before_header": "w/empty (content)"}, {"after_header": "w/empty (file attributes)", "before_header": "w/empty (file attributes)"}], "failed": false, "msg": "line added"}
      15 {"backup": "", "changed": true, "diff": [{"after": "x\n", "after_header": "w/new/file (content)", "before": "", "before_header": "w/new/file (content)"}, {"after": {"mode": "0640"}, "after_header": "w/new/file (file attributes)", "before": {"mode": "0644"}, "before_header": "w/new/file (file attributes)"}], "failed": false, "msg": "line added and ownership, perms or SE linux context changed"}
      16 {"changed": false, "failed": false, "msg": "file not present"}
      17 {"backup": "", "changed": true, "diff": [{"after": "# top\nport=3\nport=2\nend", "after_header": "w/b (content)", "before": "# top\nport=3\nname=a\nport=2\nend", "before_header": "w/b (content)"}, {"after_header": "w/b (file attributes)", "before_header": "w/b (file attributes)"}], "failed": false, "found": 1, "msg": "1 line(s) removed"}
    mistakes.log: |
      1 {"changed": false, "failed": true, "msg": "Destination w/none does not exist !", "rc": 257}
      2 {"changed": false, "failed": true, "msg": "Path w is a directory !", "rc": 256}
      3 {"changed": false, "failed": true, "msg": "line is required with state=present"}
      4 {"changed": false, "failed": true, "msg": "one of line, search_string, or regexp is required with state=absent"}
      5 {"changed": false, "failed": true, "msg": "regexp is required with backrefs=true"}
      6 {"changed": false, "failed": true, "msg": "failed to validate: rc:3 error:err\n"}
    owners.log: |
      w/a root:root 1
      w/b root:root 1
      w/c root:root 1
      w/d root:root 1
      w/e root:root 1
      w/empty root:root 1
      w/f root:root 1
      w/g root:root 1
      w/h daemon:root 1
      w/i root:root 1
      w/j root:root 1
      w/k root:root 1
      w/link root:root 1
      w/new root:root 2
      w/new/file root:root 1
    second.log: |
      1 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/a (content)", "before": "", "before_header": "w/a (content)"}, {"after_header": "w/a (file attributes)", "before_header": "w/a (file attributes)"}], "failed": false, "msg": ""}
      2 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/b (content)", "before": "", "before_header": "w/b (content)"}, {"after_header": "w/b (file attributes)", "before_header": "w/b (file attributes)"}], "failed": false, "msg": ""}
      3 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/c (content)", "before": "", "before_header": "w/c (content)"}, {"after_header": "w/c (file attributes)", "before_header": "w/c (file attributes)"}], "failed": false, "msg": ""}
      4 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/c (content)", "before": "", "before_header": "w/c (content)"}, {"after_header": "w/c (file attributes)", "before_header": "w/c (file attributes)"}], "failed": false, "msg": ""}
      5 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/d (content)", "before": "", "before_header": "w/d (content)"}, {"after_header": "w/d (file attributes)", "before_header": "w/d (file attributes)"}], "failed": false, "msg": ""}
      6 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/d (content)", "before": "", "before_header": "w/d (content)"}, {"after_header": "w/d (file attributes)", "before_header": "w/d (file attributes)"}], "failed": false, "msg": ""}
      7 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/e (content)", "before": "", "before_header": "w/e (content)"}, {"after_header": "w/e (file attributes)", "before_header": "w/e (file attributes)"}], "failed": false, "msg": ""}
      8 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/f (content)", "before": "", "before_header": "w/f (content)"}, {"after_header": "w/f (file attributes)", "before_header": "w/f (file attributes)"}], "failed": false, "found": 0, "msg": ""}
      9 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/g (content)", "before": "", "before_header": "w/g (content)"}, {"after_header": "w/g (file attributes)", "before_header": "w/g (file attributes)"}], "failed": false, "msg": ""}
      10 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/h (content)", "before": "", "before_header": "w/h (content)"}, {"after_header": "w/h (file attributes)", "before_header": "w/h (file attributes)"}], "failed": false, "msg": ""}
      11 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/i (content)", "before": "", "before_header": "w/i (content)"}, {"after_header": "w/i (file attributes)", "before_header": "w/i (file attributes)"}], "failed": false, "msg": ""}
      12 {"backup": "", "changed": true, "diff": [{"after": "", "after_header": "w/j (content)", "before": "", "before_header": "w/j (content)"}, {"after_header": "w/j (file attributes)", "before_header": "w/j (file attributes)"}], "failed": false, "msg": "line added"}
      13 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/link (content)", "before": "", "before_header": "w/link (content)"}, {"after_header": "w/link (file attributes)", "before_header": "w/link (file attributes)"}], "failed": false, "msg": ""}
      14 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/empty (content)", "before": "", "before_header": "w/empty (content)"}, {"after_header": "w/empty (file attributes)", "before_header": "w/empty (file attributes)"}], "failed": false, "msg": ""}
      15 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/new/file (content)", "before": "", "before_header": "w/new/file (content)"}, {"after_header": "w/new/file (file attributes)", "before_header": "w/new/file (file attributes)"}], "failed": false, "msg": ""}
      16 {"changed": false, "failed": false, "msg": "file not present"}
      17 {"backup": "", "changed": false, "diff": [{"after": "", "after_header": "w/b (content)", "before": "", "before_header": "w/b (content)"}, {"after_header": "w/b (file attributes)", "before_header": "w/b (file attributes)"}], "failed": false, "found": 0, "msg": ""}
    w/a: |-
      # top
      port=1
      name=a
      port=3
      end
    w/a.BACKUP~: |-
      # top
      port=1
      name=a
      port=2
      end
    w/b: |-
      # top
      port=3
      port=2
      end
    w/c: |-
      # top
      y
      port=1
      name=a
      port=2
      x
      end
    w/d: |
      first
      # top
      port=1
      name=a
      port=2
      end
      last
    w/e: |-
      # top
      port=1
      a=name
      port=2
      end
    w/empty: |
      x
    w/f: |-
      # top
      name=a
      end
    w/g: |
      # top
      port=1
      name=a
      port=2
      end
    w/j: |
      # top
      port=1
      two
      lines
      port=2
      end
      two
      lines
    w/k: |
      # top
      port=1
      name=a
      port=2
      end
      linked
    w/new/: folder
    w/new/file: |
      x
  modes:
    w/a: '0600'
    w/new/file: '0640'
