about: Whole results of ini_file in a check, a first and a second run, and its failures.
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
          - {path: w/a, section: a, option: k, value: "2", backup: true, mode: "0600"}
          - {path: w/b, section: a, option: k, values: ["3", "1", "4"]}
          - {path: w/c, section: a, option: k, value: "3", exclusive: false}
          - {path: w/d, section: a, option: "off", value: "2"}
          - {path: w/e, section: a, option: "off", value: "2", modify_inactive_option: false, no_extra_spaces: true}
          - {path: w/f, section: a, option: k, state: absent}
          - {path: w/g, section: a, option: k, value: "2", state: absent, exclusive: false}
          - {path: w/h, section: a, state: absent}
          - {path: w/i, option: new, value: x}
          - {path: w/j, section: c, option: k, values: [x, y]}
          - {path: w/k, section: a, option: other, allow_no_value: true}
          - {path: w/k, section: a, option: bare, allow_no_value: true}
          - {path: w/l, section: b, option: k, value: "1", ignore_spaces: true}
          - {path: w/m, section: b, option: n, value: x, section_has_values: [{option: k, value: "2"}]}
          - {path: w/n, section: b, option: n, value: x, section_has_values: [{option: k, value: "3"}]}
          - {path: w/o, section: c}
          - {path: w/p, section: a, option: bare, value: ""}
          - {path: w/new/file, section: s, option: k, value: v}
          - {path: w/new2, option: k, value: v}
          - {path: w/none, section: s, state: absent}
        mistakes:
          - {path: w/none2, section: s, option: k, value: v, create: false}
          - {path: w/a, section: s, option: k}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - community.general.ini_file: "{{ item }}"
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
  w/a: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/b: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/c: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/d: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/e: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/f: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/g: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/h: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/i: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/j: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/k: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/l: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/m: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/n: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/o: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/p: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/bom: "\uFEFF[a]\r\nk = 1\r\n"
expect:
  exit: 0
  recap:
    localhost: ok=12 changed=6 ignored=4
  files:
    check.log: |
      1 {"changed": true, "diff": {"after": "", "after_header": "w/a (content)", "before": "", "before_header": "w/a (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option changed", "owner": "root", "path": "w/a", "size": 62, "state": "file", "uid": 0}
      2 {"changed": true, "diff": {"after": "", "after_header": "w/b (content)", "before": "", "before_header": "w/b (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option added", "owner": "root", "path": "w/b", "size": 62, "state": "file", "uid": 0}
      3 {"changed": true, "diff": {"after": "", "after_header": "w/c (content)", "before": "", "before_header": "w/c (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option added", "owner": "root", "path": "w/c", "size": 62, "state": "file", "uid": 0}
      4 {"changed": true, "diff": {"after": "", "after_header": "w/d (content)", "before": "", "before_header": "w/d (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option changed", "owner": "root", "path": "w/d", "size": 62, "state": "file", "uid": 0}
      5 {"changed": true, "diff": {"after": "", "after_header": "w/e (content)", "before": "", "before_header": "w/e (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option added", "owner": "root", "path": "w/e", "size": 62, "state": "file", "uid": 0}
      6 {"changed": true, "diff": {"after": "", "after_header": "w/f (content)", "before": "", "before_header": "w/f (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option changed", "owner": "root", "path": "w/f", "size": 62, "state": "file", "uid": 0}
      7 {"changed": true, "diff": {"after": "", "after_header": "w/g (content)", "before": "", "before_header": "w/g (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option changed", "owner": "root", "path": "w/g", "size": 62, "state": "file", "uid": 0}
      8 {"changed": true, "diff": {"after": "", "after_header": "w/h (content)", "before": "", "before_header": "w/h (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "section removed", "owner": "root", "path": "w/h", "size": 62, "state": "file", "uid": 0}
      9 {"changed": true, "diff": {"after": "", "after_header": "w/i (content)", "before": "", "before_header": "w/i (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option added", "owner": "root", "path": "w/i", "size": 62, "state": "file", "uid": 0}
      10 {"changed": true, "diff": {"after": "", "after_header": "w/j (content)", "before": "", "before_header": "w/j (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "section and option added", "owner": "root", "path": "w/j", "size": 62, "state": "file", "uid": 0}
      11 {"changed": true, "diff": {"after": "", "after_header": "w/k (content)", "before": "", "before_header": "w/k (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option added", "owner": "root", "path": "w/k", "size": 62, "state": "file", "uid": 0}
      12 {"changed": true, "diff": {"after": "", "after_header": "w/k (content)", "before": "", "before_header": "w/k (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/k", "size": 62, "state": "file", "uid": 0}
      13 {"changed": true, "diff": {"after": "", "after_header": "w/l (content)", "before": "", "before_header": "w/l (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/l", "size": 62, "state": "file", "uid": 0}
      14 {"changed": true, "diff": {"after": "", "after_header": "w/m (content)", "before": "", "before_header": "w/m (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option added", "owner": "root", "path": "w/m", "size": 62, "state": "file", "uid": 0}
      15 {"changed": true, "diff": {"after": "", "after_header": "w/n (content)", "before": "", "before_header": "w/n (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "section and option added", "owner": "root", "path": "w/n", "size": 62, "state": "file", "uid": 0}
      16 {"changed": false, "failed": true, "msg": "Parameter 'value(s)' must be defined if state=present and allow_no_value=False."}
      17 {"changed": true, "diff": {"after": "", "after_header": "w/p (content)", "before": "", "before_header": "w/p (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option changed", "owner": "root", "path": "w/p", "size": 62, "state": "file", "uid": 0}
      18 {"changed": true, "diff": {"after": "", "after_header": "w/new/file (content)", "before": "", "before_header": "w/new/file (content)"}, "failed": false, "msg": "section and option added", "path": "w/new/file"}
      19 {"changed": true, "diff": {"after": "", "after_header": "w/new2 (content)", "before": "", "before_header": "w/new2 (content)"}, "failed": false, "msg": "option added", "path": "w/new2"}
      20 {"changed": false, "diff": {"after": "", "after_header": "w/none (content)", "before": "", "before_header": "w/none (content)"}, "failed": false, "msg": "OK", "path": "w/none"}
    first.log: |
      1 {"backup_file": "w/a.BACKUP~", "changed": true, "diff": {"after": "", "after_header": "w/a (content)", "before": "", "before_header": "w/a (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0600", "msg": "option changed", "owner": "root", "path": "w/a", "size": 57, "state": "file", "uid": 0}
      2 {"changed": true, "diff": {"after": "", "after_header": "w/b (content)", "before": "", "before_header": "w/b (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option added", "owner": "root", "path": "w/b", "size": 69, "state": "file", "uid": 0}
      3 {"changed": true, "diff": {"after": "", "after_header": "w/c (content)", "before": "", "before_header": "w/c (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option added", "owner": "root", "path": "w/c", "size": 69, "state": "file", "uid": 0}
      4 {"changed": true, "diff": {"after": "", "after_header": "w/d (content)", "before": "", "before_header": "w/d (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option changed", "owner": "root", "path": "w/d", "size": 61, "state": "file", "uid": 0}
      5 {"changed": true, "diff": {"after": "", "after_header": "w/e (content)", "before": "", "before_header": "w/e (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option added", "owner": "root", "path": "w/e", "size": 69, "state": "file", "uid": 0}
      6 {"changed": true, "diff": {"after": "", "after_header": "w/f (content)", "before": "", "before_header": "w/f (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option changed", "owner": "root", "path": "w/f", "size": 51, "state": "file", "uid": 0}
      7 {"changed": true, "diff": {"after": "", "after_header": "w/g (content)", "before": "", "before_header": "w/g (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option changed", "owner": "root", "path": "w/g", "size": 57, "state": "file", "uid": 0}
      8 {"changed": true, "diff": {"after": "", "after_header": "w/h (content)", "before": "", "before_header": "w/h (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "section removed", "owner": "root", "path": "w/h", "size": 24, "state": "file", "uid": 0}
      9 {"changed": true, "diff": {"after": "", "after_header": "w/i (content)", "before": "", "before_header": "w/i (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option added", "owner": "root", "path": "w/i", "size": 71, "state": "file", "uid": 0}
      10 {"changed": true, "diff": {"after": "", "after_header": "w/j (content)", "before": "", "before_header": "w/j (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "section and option added", "owner": "root", "path": "w/j", "size": 79, "state": "file", "uid": 0}
      11 {"changed": true, "diff": {"after": "", "after_header": "w/k (content)", "before": "", "before_header": "w/k (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option added", "owner": "root", "path": "w/k", "size": 69, "state": "file", "uid": 0}
      12 {"changed": false, "diff": {"after": "", "after_header": "w/k (content)", "before": "", "before_header": "w/k (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/k", "size": 69, "state": "file", "uid": 0}
      13 {"changed": true, "diff": {"after": "", "after_header": "w/l (content)", "before": "", "before_header": "w/l (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/l", "size": 63, "state": "file", "uid": 0}
      14 {"changed": true, "diff": {"after": "", "after_header": "w/m (content)", "before": "", "before_header": "w/m (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option added", "owner": "root", "path": "w/m", "size": 69, "state": "file", "uid": 0}
      15 {"changed": true, "diff": {"after": "", "after_header": "w/n (content)", "before": "", "before_header": "w/n (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "section and option added", "owner": "root", "path": "w/n", "size": 79, "state": "file", "uid": 0}
      16 {"changed": false, "failed": true, "msg": "Parameter 'value(s)' must be defined if state=present and allow_no_value=False."}
      17 {"changed": true, "diff": {"after": "", "after_header": "w/p (content)", "before": "", "before_header": "w/p (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option changed", "owner": "root", "path": "w/p", "size": 66, "state": "file", "uid": 0}
      18 {"changed": true, "diff": {"after": "", "after_header": "w/new/file (content)", "before": "", "before_header": "w/new/file (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "section and option added", "owner": "root", "path": "w/new/file", "size": 11, "state": "file", "uid": 0}
      19 {"changed": true, "diff": {"after": "", "after_header": "w/new2 (content)", "before": "", "before_header": "w/new2 (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "option added", "owner": "root", "path": "w/new2", "size": 7, "state": "file", "uid": 0}
      20 {"changed": false, "diff": {"after": "", "after_header": "w/none (content)", "before": "", "before_header": "w/none (content)"}, "failed": false, "msg": "OK", "path": "w/none"}
    mistakes.log: |
      1 {"changed": false, "failed": true, "msg": "Destination w/none2 does not exist!", "rc": 257}
      2 {"changed": false, "failed": true, "msg": "Parameter 'value(s)' must be defined if state=present and allow_no_value=False."}
    second.log: |
      1 {"changed": false, "diff": {"after": "", "after_header": "w/a (content)", "before": "", "before_header": "w/a (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0600", "msg": "OK", "owner": "root", "path": "w/a", "size": 57, "state": "file", "uid": 0}
      2 {"changed": false, "diff": {"after": "", "after_header": "w/b (content)", "before": "", "before_header": "w/b (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/b", "size": 69, "state": "file", "uid": 0}
      3 {"changed": false, "diff": {"after": "", "after_header": "w/c (content)", "before": "", "before_header": "w/c (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/c", "size": 69, "state": "file", "uid": 0}
      4 {"changed": false, "diff": {"after": "", "after_header": "w/d (content)", "before": "", "before_header": "w/d (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/d", "size": 61, "state": "file", "uid": 0}
      5 {"changed": false, "diff": {"after": "", "after_header": "w/e (content)", "before": "", "before_header": "w/e (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/e", "size": 69, "state": "file", "uid": 0}
      6 {"changed": false, "diff": {"after": "", "after_header": "w/f (content)", "before": "", "before_header": "w/f (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/f", "size": 51, "state": "file", "uid": 0}
      7 {"changed": false, "diff": {"after": "", "after_header": "w/g (content)", "before": "", "before_header": "w/g (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/g", "size": 57, "state": "file", "uid": 0}
      8 {"changed": false, "diff": {"after": "", "after_header": "w/h (content)", "before": "", "before_header": "w/h (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/h", "size": 24, "state": "file", "uid": 0}
      9 {"changed": false, "diff": {"after": "", "after_header": "w/i (content)", "before": "", "before_header": "w/i (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/i", "size": 71, "state": "file", "uid": 0}
      10 {"changed": false, "diff": {"after": "", "after_header": "w/j (content)", "before": "", "before_header": "w/j (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/j", "size": 79, "state": "file", "uid": 0}
      11 {"changed": false, "diff": {"after": "", "after_header": "w/k (content)", "before": "", "before_header": "w/k (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/k", "size": 69, "state": "file", "uid": 0}
      12 {"changed": false, "diff": {"after": "", "after_header": "w/k (content)", "before": "", "before_header": "w/k (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/k", "size": 69, "state": "file", "uid": 0}
      13 {"changed": false, "diff": {"after": "", "after_header": "w/l (content)", "before": "", "before_header": "w/l (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/l", "size": 63, "state": "file", "uid": 0}
      14 {"changed": false, "diff": {"after": "", "after_header": "w/m (content)", "before": "", "before_header": "w/m (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/m", "size": 69, "state": "file", "uid": 0}
      15 {"changed": false, "diff": {"after": "", "after_header": "w/n (content)", "before": "", "before_header": "w/n (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/n", "size": 79, "state": "file", "uid": 0}
      16 {"changed": false, "failed": true, "msg": "Parameter 'value(s)' must be defined if state=present and allow_no_value=False."}
      17 {"changed": false, "diff": {"after": "", "after_header": "w/p (content)", "before": "", "before_header": "w/p (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/p", "size": 66, "state": "file", "uid": 0}
      18 {"changed": false, "diff": {"after": "", "after_header": "w/new/file (content)", "before": "", "before_header": "w/new/file (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/new/file", "size": 11, "state": "file", "uid": 0}
      19 {"changed": false, "diff": {"after": "", "after_header": "w/new2 (content)", "before": "", "before_header": "w/new2 (content)"}, "failed": false, "gid": 0, "group": "root", "mode": "0644", "msg": "OK", "owner": "root", "path": "w/new2", "size": 7, "state": "file", "uid": 0}
      20 {"changed": false, "diff": {"after": "", "after_header": "w/none (content)", "before": "", "before_header": "w/none (content)"}, "failed": false, "msg": "OK", "path": "w/none"}
    w/a: |
      top = 1
      [a]
      ; off = 1
      k = 2
      bare

      # note
      [b]
      k=1
      [b]
      k=2
    w/a.BACKUP~: |-
      top = 1
      [a]
      ; off = 1
      k = 1
      k = 2
      bare

      # note
      [b]
      k=1
      [b]
      k=2
    w/b: |
      top = 1
      [a]
      ; off = 1
      k = 1
      k = 3
      bare
      k = 4

      # note
      [b]
      k=1
      [b]
      k=2
    w/c: |
      top = 1
      [a]
      ; off = 1
      k = 1
      k = 2
      bare
      k = 3

      # note
      [b]
      k=1
      [b]
      k=2
    w/d: |
      top = 1
      [a]
      off = 2
      k = 1
      k = 2
      bare

      # note
      [b]
      k=1
      [b]
      k=2
    w/e: |
      top = 1
      [a]
      ; off = 1
      k = 1
      k = 2
      bare
      off=2

      # note
      [b]
      k=1
      [b]
      k=2
    w/f: |
      top = 1
      [a]
      ; off = 1
      bare

      # note
      [b]
      k=1
      [b]
      k=2
    w/g: |
      top = 1
      [a]
      ; off = 1
      k = 1
      bare

      # note
      [b]
      k=1
      [b]
      k=2
    w/h: |
      top = 1
      [b]
      k=1
      [b]
      k=2
    w/i: |
      top = 1
      new = x
      [a]
      ; off = 1
      k = 1
      k = 2
      bare

      # note
      [b]
      k=1
      [b]
      k=2
    w/j: |
      top = 1
      [a]
      ; off = 1
      k = 1
      k = 2
      bare

      # note
      [b]
      k=1
      [b]
      k=2
      [c]
      k = x
      k = y
    w/k: |
      top = 1
      [a]
      ; off = 1
      k = 1
      k = 2
      bare
      other

      # note
      [b]
      k=1
      [b]
      k=2
    w/l: |
      top = 1
      [a]
      ; off = 1
      k = 1
      k = 2
      bare

      # note
      [b]
      k=1
      [b]
      k=2
    w/m: |
      top = 1
      [a]
      ; off = 1
      k = 1
      k = 2
      bare

      # note
      [b]
      k=1
      [b]
      k=2
      n = x
    w/n: |
      top = 1
      [a]
      ; off = 1
      k = 1
      k = 2
      bare

      # note
      [b]
      k=1
      [b]
      k=2
      [b]
      k = 3
      n = x
    w/new/: folder
    w/new/file: |

      [s]
      k = v
    w/new2: |+
      k = v

    w/p: |
      top = 1
      [a]
      ; off = 1
      k = 1
      k = 2
      bare = 

      # note
      [b]
      k=1
      [b]
      k=2
  modes:
    w/a: '0600'
