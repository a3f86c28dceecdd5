about: Whole results of blockinfile in a check, a first and a second run, and its failures.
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
          - {path: w/a, block: "x\ny", backup: true, mode: "0600"}
          - {path: w/b, block: x, insertafter: ^port, marker: "<!-- {mark} -->", marker_begin: go, marker_end: stop}
          - {path: w/c, block: x, insertbefore: ^port, append_newline: true, prepend_newline: true}
          - {path: w/d, block: x, insertbefore: BOF, prepend_newline: true}
          - {path: w/e, block: x, insertafter: '(?m)port=1\nname'}
          - {path: w/f, state: absent, owner: daemon}
          - {path: w/g, block: new}
          - {path: w/h, state: absent}
          - {path: w/i, block: ""}
          - {path: w/new/file, block: x, create: true}
          - {path: w/none, state: absent}
          - {path: w/none2, state: absent, create: true}
        mistakes:
          - {path: w/none, block: x}
          - {path: w, block: x}
          - {path: w/a, block: z, validate: "false %s"}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - blockinfile: "{{ item }}"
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
  w/g: |
    a
    # BEGIN ANSIBLE MANAGED BLOCK
    old
    # END ANSIBLE MANAGED BLOCK
    b
  w/h: |
    a
    # BEGIN ANSIBLE MANAGED BLOCK
    old
    # END ANSIBLE MANAGED BLOCK
    b
  w/i: |
    a
    # BEGIN ANSIBLE MANAGED BLOCK
    old
    # END ANSIBLE MANAGED BLOCK
    b
  w/crlf: "a\r\n# BEGIN ANSIBLE MANAGED BLOCK\r\nold\r\n# END ANSIBLE MANAGED BLOCK\r\n"
expect:
  exit: 0
  recap:
    localhost: ok=12 changed=6 ignored=4
  files:
    check.log: |
      1 {"changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nend\n# BEGIN ANSIBLE MANAGED BLOCK\nx\ny\n# END ANSIBLE MANAGED BLOCK\n", "after_header": "w/a (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/a (content)"}, {"after": {"mode": "0600"}, "after_header": "w/a (file attributes)", "before": {"mode": "0644"}, "before_header": "w/a (file attributes)"}], "failed": false, "msg": "Block inserted and ownership, perms or SE linux context changed"}
      2 {"changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\n<!-- go -->\nx\n<!-- stop -->\nend", "after_header": "w/b (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/b (content)"}, {"after_header": "w/b (file attributes)", "before_header": "w/b (file attributes)"}], "failed": false, "msg": "Block inserted"}
      3 {"changed": true, "diff": [{"after": "# top\nport=1\nname=a\n\n# BEGIN ANSIBLE MANAGED BLOCK\nx\n# END ANSIBLE MANAGED BLOCK\n\nport=2\nend", "after_header": "w/c (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/c (content)"}, {"after_header": "w/c (file attributes)", "before_header": "w/c (file attributes)"}], "failed": false, "msg": "Block inserted"}
      4 {"changed": true, "diff": [{"after": "# BEGIN ANSIBLE MANAGED BLOCK\nx\n# END ANSIBLE MANAGED BLOCK\n# top\nport=1\nname=a\nport=2\nend", "after_header": "w/d (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/d (content)"}, {"after_header": "w/d (file attributes)", "before_header": "w/d (file attributes)"}], "failed": false, "msg": "Block inserted"}
      5 {"changed": true, "diff": [{"after": "# top\nport=1\nname=a\n# BEGIN ANSIBLE MANAGED BLOCK\nx\n# END ANSIBLE MANAGED BLOCK\nport=2\nend", "after_header": "w/e (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/e (content)"}, {"after_header": "w/e (file attributes)", "before_header": "w/e (file attributes)"}], "failed": false, "msg": "Block inserted"}
      6 {"changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nend\n", "after_header": "w/f (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/f (content)"}, {"after": {"owner": 1}, "after_header": "w/f (file attributes)", "before": {"owner": 0}, "before_header": "w/f (file attributes)"}], "failed": false, "msg": "Block removed and ownership, perms or SE linux context changed"}
      7 {"changed": true, "diff": [{"after": "a\n# BEGIN ANSIBLE MANAGED BLOCK\nnew\n# END ANSIBLE MANAGED BLOCK\nb\n", "after_header": "w/g (content)", "before": "a\n# BEGIN ANSIBLE MANAGED BLOCK\nold\n# END ANSIBLE MANAGED BLOCK\nb\n", "before_header": "w/g (content)"}, {"after_header": "w/g (file attributes)", "before_header": "w/g (file attributes)"}], "failed": false, "msg": "Block inserted"}
      8 {"changed": true, "diff": [{"after": "a\nb\n", "after_header": "w/h (content)", "before": "a\n# BEGIN ANSIBLE MANAGED BLOCK\nold\n# END ANSIBLE MANAGED BLOCK\nb\n", "before_header": "w/h (content)"}, {"after_header": "w/h (file attributes)", "before_header": "w/h (file attributes)"}], "failed": false, "msg": "Block removed"}
      9 {"changed": true, "diff": [{"after": "a\nb\n", "after_header": "w/i (content)", "before": "a\n# BEGIN ANSIBLE MANAGED BLOCK\nold\n# END ANSIBLE MANAGED BLOCK\nb\n", "before_header": "w/i (content)"}, {"after_header": "w/i (file attributes)", "before_header": "w/i (file attributes)"}], "failed": false, "msg": "Block removed"}
      10 {"changed": true, "diff": {"after": "# BEGIN ANSIBLE MANAGED BLOCK\nx\n# END ANSIBLE MANAGED BLOCK\n", "after_header": "w/new/file (content)", "before": "", "before_header": "w/new/file (content)"}, "failed": false, "msg": "File created"}
      11 {"changed": false, "failed": true, "msg": "Path w/none does not exist !", "rc": 257}
      12 {"changed": false, "failed": false, "msg": "File w/none2 not present"}
    first.log: |
      1 {"backup_file": "w/a.BACKUP~", "changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nend\n# BEGIN ANSIBLE MANAGED BLOCK\nx\ny\n# END ANSIBLE MANAGED BLOCK\n", "after_header": "w/a (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/a (content)"}, {"after": {"mode": "0600"}, "after_header": "w/a (file attributes)", "before": {"mode": "0644"}, "before_header": "w/a (file attributes)"}], "failed": false, "msg": "Block inserted and ownership, perms or SE linux context changed"}
      2 {"changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\n<!-- go -->\nx\n<!-- stop -->\nend", "after_header": "w/b (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/b (content)"}, {"after_header": "w/b (file attributes)", "before_header": "w/b (file attributes)"}], "failed": false, "msg": "Block inserted"}
      3 {"changed": true, "diff": [{"after": "# top\nport=1\nname=a\n\n# BEGIN ANSIBLE MANAGED BLOCK\nx\n# END ANSIBLE MANAGED BLOCK\n\nport=2\nend", "after_header": "w/c (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/c (content)"}, {"after_header": "w/c (file attributes)", "before_header": "w/c (file attributes)"}], "failed": false, "msg": "Block inserted"}
      4 {"changed": true, "diff": [{"after": "# BEGIN ANSIBLE MANAGED BLOCK\nx\n# END ANSIBLE MANAGED BLOCK\n# top\nport=1\nname=a\nport=2\nend", "after_header": "w/d (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/d (content)"}, {"after_header": "w/d (file attributes)", "before_header": "w/d (file attributes)"}], "failed": false, "msg": "Block inserted"}
      5 {"changed": true, "diff": [{"after": "# top\nport=1\nname=a\n# BEGIN ANSIBLE MANAGED BLOCK\nx\n# END ANSIBLE MANAGED BLOCK\nport=2\nend", "after_header": "w/e (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/e (content)"}, {"after_header": "w/e (file attributes)", "before_header": "w/e (file attributes)"}], "failed": false, "msg": "Block inserted"}
      6 {"changed": true, "diff": [{"after": "# top\nport=1\nname=a\nport=2\nend\n", "after_header": "w/f (content)", "before": "# top\nport=1\nname=a\nport=2\nend", "before_header": "w/f (content)"}, {"after": {"owner": 1}, "after_header": "w/f (file attributes)", "before": {"owner": 0}, "before_header": "w/f (file attributes)"}], "failed": false, "msg": "Block removed and ownership, perms or SE linux context changed"}
      7 {"changed": true, "diff": [{"after": "a\n# BEGIN ANSIBLE MANAGED BLOCK\nnew\n# END ANSIBLE MANAGED BLOCK\nb\n", "after_header": "w/g (content)", "before": "a\n# BEGIN ANSIBLE MANAGED BLOCK\nold\n# END ANSIBLE MANAGED BLOCK\nb\n", "before_header": "w/g (content)"}, {"after_header": "w/g (file attributes)", "before_header": "w/g (file attributes)"}], "failed": false, "msg": "Block inserted"}
      8 {"changed": true, "diff": [{"after": "a\nb\n", "after_header": "w/h (content)", "before": "a\n# BEGIN ANSIBLE MANAGED BLOCK\nold\n# END ANSIBLE MANAGED BLOCK\nb\n", "before_header": "w/h (content)"}, {"after_header": "w/h (file attributes)", "before_header": "w/h (file attributes)"}], "failed": false, "msg": "Block removed"}
      9 {"changed": true, "diff": [{"after": "a\nb\n", "after_header": "w/i (content)", "before": "a\n# BEGIN ANSIBLE MANAGED BLOCK\nold\n# END ANSIBLE MANAGED BLOCK\nb\n", "before_header": "w/i (content)"}, {"after_header": "w/i (file attributes)", "before_header": "w/i (file attributes)"}], "failed": false, "msg": "Block removed"}
      10 {"changed": true, "diff": [{"after": "# BEGIN ANSIBLE MANAGED BLOCK\nx\n# END ANSIBLE MANAGED BLOCK\n", "after_header": "w/new/file (content)", "before": "", "before_header": "w/new/file (content)"}, {"after_header": "w/new/file (file attributes)", "before_header": "w/new/file (file attributes)"}], "failed": false, "msg": "File created"}
      11 {"changed": false, "failed": true, "msg": "Path w/none does not exist !", "rc": 257}
      12 {"changed": false, "failed": false, "msg": "File w/none2 not present"}
    mistakes.log: |
      1 {"changed": false, "failed": true, "msg": "Path w/none does not exist !", "rc": 257}
      2 {"changed": false, "failed": true, "msg": "Path w is a directory !", "rc": 256}
      3 {"changed": false, "failed": true, "msg": "failed to validate: rc:1 error:"}
    second.log: |
      1 {"changed": false, "diff": [{"after": "", "after_header": "w/a (content)", "before": "", "before_header": "w/a (content)"}, {"after_header": "w/a (file attributes)", "before_header": "w/a (file attributes)"}], "failed": false, "msg": ""}
      2 {"changed": false, "diff": [{"after": "", "after_header": "w/b (content)", "before": "", "before_header": "w/b (content)"}, {"after_header": "w/b (file attributes)", "before_header": "w/b (file attributes)"}], "failed": false, "msg": ""}
      3 {"changed": false, "diff": [{"after": "", "after_header": "w/c (content)", "before": "", "before_header": "w/c (content)"}, {"after_header": "w/c (file attributes)", "before_header": "w/c (file attributes)"}], "failed": false, "msg": ""}
      4 {"changed": false, "diff": [{"after": "", "after_header": "w/d (content)", "before": "", "before_header": "w/d (content)"}, {"after_header": "w/d (file attributes)", "before_header": "w/d (file attributes)"}], "failed": false, "msg": ""}
      5 {"changed": false, "diff": [{"after": "", "after_header": "w/e (content)", "before": "", "before_header": "w/e (content)"}, {"after_header": "w/e (file attributes)", "before_header": "w/e (file attributes)"}], "failed": false, "msg": ""}
      6 {"changed": false, "diff": [{"after": "", "after_header": "w/f (content)", "before": "", "before_header": "w/f (content)"}, {"after_header": "w/f (file attributes)", "before_header": "w/f (file attributes)"}], "failed": false, "msg": ""}
      7 {"changed": false, "diff": [{"after": "", "after_header": "w/g (content)", "before": "", "before_header": "w/g (content)"}, {"after_header": "w/g (file attributes)", "before_header": "w/g (file attributes)"}], "failed": false, "msg": ""}
      8 {"changed": false, "diff": [{"after": "", "after_header": "w/h (content)", "before": "", "before_header": "w/h (content)"}, {"after_header": "w/h (file attributes)", "before_header": "w/h (file attributes)"}], "failed": false, "msg": ""}
      9 {"changed": false, "diff": [{"after": "", "after_header": "w/i (content)", "before": "", "before_header": "w/i (content)"}, {"after_header": "w/i (file attributes)", "before_header": "w/i (file attributes)"}], "failed": false, "msg": ""}
      10 {"changed": false, "diff": [{"after": "", "after_header": "w/new/file (content)", "before": "", "before_header": "w/new/file (content)"}, {"after_header": "w/new/file (file attributes)", "before_header": "w/new/file (file attributes)"}], "failed": false, "msg": ""}
      11 {"changed": false, "failed": true, "msg": "Path w/none does not exist !", "rc": 257}
      12 {"changed": false, "failed": false, "msg": "File w/none2 not present"}
    w/a: |
      # top
      port=1
      name=a
      port=2
      end
      # BEGIN ANSIBLE MANAGED BLOCK
      x
      y
      # END ANSIBLE MANAGED BLOCK
    w/a.BACKUP~: |-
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
      <!-- go -->
      x
      <!-- stop -->
      end
    w/c: |-
      # top
      port=1
      name=a

      # BEGIN ANSIBLE MANAGED BLOCK
      x
      # END ANSIBLE MANAGED BLOCK

      port=2
      end
    w/d: |-
      # BEGIN ANSIBLE MANAGED BLOCK
      x
      # END ANSIBLE MANAGED BLOCK
      # top
      port=1
      name=a
      port=2
      end
    w/e: |-
      # top
      port=1
      name=a
      # BEGIN ANSIBLE MANAGED BLOCK
      x
      # END ANSIBLE MANAGED BLOCK
      port=2
      end
    w/f: |
      # top
      port=1
      name=a
      port=2
      end
    w/g: |
      a
      # BEGIN ANSIBLE MANAGED BLOCK
      new
      # END ANSIBLE MANAGED BLOCK
      b
    w/h: |
      a
      b
    w/i: |
      a
      b
    w/new/: folder
    w/new/file: |
      # BEGIN ANSIBLE MANAGED BLOCK
      x
      # END ANSIBLE MANAGED BLOCK
  modes:
    w/a: '0600'
