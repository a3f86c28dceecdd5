about: Whole results of replace in a check, a first and a second run, and its failures.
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
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings]
        calls:
          - {path: w/a, regexp: '^port=(\d)$', replace: 'p\1', backup: true, mode: "0600"}
          - {path: w/b, regexp: port, replace: p, after: name}
          - {path: w/c, regexp: port, replace: p, before: name}
          - {path: w/d, regexp: '=', after: top, before: 'port.?2'}
          - {path: w/e, regexp: x, after: nomatch}
          - {path: w/f, regexp: ' \w$', replace: '!', owner: daemon}
          - {path: w/f, regexp: port, replace: port}
        mistakes:
          - {path: w/none, regexp: x}
          - {path: w, regexp: x}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - replace: "{{ item }}"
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
  w/a: |
    # top
    port=1
    name=a
    port=2
    end é
  w/b: |
    # top
    port=1
    name=a
    port=2
    end é
  w/c: |
    # top
    port=1
    name=a
    port=2
    end é
  w/d: |
    # top
    port=1
    name=a
    port=2
    end é
  w/e: |
    # top
    port=1
    name=a
    port=2
    end é
  w/f: |
    # top
    port=1
    name=a
    port=2
    end é
expect:
  exit: 0
  recap:
    localhost: ok=12 changed=6 ignored=1
  files:
    check.log: |
      1 {"changed": true, "diff": {"after": "# top\np1\nname=a\np2\nend \u00e9\n", "after_header": "w/a", "before": "# top\nport=1\nname=a\nport=2\nend \u00e9\n", "before_header": "w/a"}, "failed": false, "msg": "2 replacements made and ownership, perms or SE linux context changed", "rc": 0}
      2 {"changed": true, "diff": {"after": "# top\nport=1\nname=a\np=2\nend \u00e9\n", "after_header": "w/b", "before": "# top\nport=1\nname=a\nport=2\nend \u00e9\n", "before_header": "w/b"}, "failed": false, "msg": "1 replacements made", "rc": 0}
      3 {"changed": true, "diff": {"after": "# top\np=1\nname=a\nport=2\nend \u00e9\n", "after_header": "w/c", "before": "# top\nport=1\nname=a\nport=2\nend \u00e9\n", "before_header": "w/c"}, "failed": false, "msg": "1 replacements made", "rc": 0}
      4 {"changed": true, "diff": {"after": "# top\nport1\nnamea\nport=2\nend \u00e9\n", "after_header": "w/d", "before": "# top\nport=1\nname=a\nport=2\nend \u00e9\n", "before_header": "w/d"}, "failed": false, "msg": "2 replacements made", "rc": 0}
      5 {"changed": false, "failed": false, "msg": "Pattern for before/after params did not match the given file: nomatch(?P<subsection>.*)", "rc": 0}
      6 {"changed": true, "diff": {"after": "# top\nport=1\nname=a\nport=2\nend!\n", "after_header": "w/f", "before": "# top\nport=1\nname=a\nport=2\nend \u00e9\n", "before_header": "w/f"}, "failed": false, "msg": "1 replacements made and ownership, perms or SE linux context changed", "rc": 0}
      7 {"changed": false, "failed": false, "msg": "", "rc": 0}
    first.log: |
      1 {"backup_file": "w/a.BACKUP~", "changed": true, "diff": {"after": "# top\np1\nname=a\np2\nend \u00e9\n", "after_header": "w/a", "before": "# top\nport=1\nname=a\nport=2\nend \u00e9\n", "before_header": "w/a"}, "failed": false, "msg": "2 replacements made and ownership, perms or SE linux context changed", "rc": 0}
      2 {"changed": true, "diff": {"after": "# top\nport=1\nname=a\np=2\nend \u00e9\n", "after_header": "w/b", "before": "# top\nport=1\nname=a\nport=2\nend \u00e9\n", "before_header": "w/b"}, "failed": false, "msg": "1 replacements made", "rc": 0}
      3 {"changed": true, "diff": {"after": "# top\np=1\nname=a\nport=2\nend \u00e9\n", "after_header": "w/c", "before": "# top\nport=1\nname=a\nport=2\nend \u00e9\n", "before_header": "w/c"}, "failed": false, "msg": "1 replacements made", "rc": 0}
      4 {"changed": true, "diff": {"after": "# top\nport1\nnamea\nport=2\nend \u00e9\n", "after_header": "w/d", "before": "# top\nport=1\nname=a\nport=2\nend \u00e9\n", "before_header": "w/d"}, "failed": false, "msg": "2 replacements made", "rc": 0}
      5 {"changed": false, "failed": false, "msg": "Pattern for before/after params did not match the given file: nomatch(?P<subsection>.*)", "rc": 0}
      6 {"changed": true, "diff": {"after": "# top\nport=1\nname=a\nport=2\nend!\n", "after_header": "w/f", "before": "# top\nport=1\nname=a\nport=2\nend \u00e9\n", "before_header": "w/f"}, "failed": false, "msg": "1 replacements made and ownership, perms or SE linux context changed", "rc": 0}
      7 {"changed": false, "failed": false, "msg": "", "rc": 0}
    mistakes.log: |
      1 {"changed": false, "failed": true, "msg": "Path w/none does not exist !", "rc": 257}
      2 {"changed": false, "failed": true, "msg": "Path w is a directory !", "rc": 256}
    second.log: |
      1 {"changed": false, "failed": false, "msg": "", "rc": 0}
      2 {"changed": false, "failed": false, "msg": "", "rc": 0}
      3 {"changed": false, "failed": false, "msg": "", "rc": 0}
      4 {"changed": false, "failed": false, "msg": "", "rc": 0}
      5 {"changed": false, "failed": false, "msg": "Pattern for before/after params did not match the given file: nomatch(?P<subsection>.*)", "rc": 0}
      6 {"changed": false, "failed": false, "msg": "", "rc": 0}
      7 {"changed": false, "failed": false, "msg": "", "rc": 0}
    w/a: |
      # top
      p1
      name=a
      p2
      end é
    w/a.BACKUP~: |
      # top
      port=1
      name=a
      port=2
      end é
    w/b: |
      # top
      port=1
      name=a
      p=2
      end é
    w/c: |
      # top
      p=1
      name=a
      port=2
      end é
    w/d: |
      # top
      port1
      namea
      port=2
      end é
    w/f: |
      # top
      port=1
      name=a
      port=2
      end!
  modes:
    w/a: '0600'
