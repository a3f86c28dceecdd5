about: "-v adds each result."
argv: ["site.yml", "-i", "h1,", "-c", "local", "-v", "-C"]
exact_stdout: true
env: {ANSIBLE_CHECK_MODE_MARKERS: "1"}
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - set_fact: {a: [1, é]}
      - {set_fact: {a: "{{ item }}"}, loop: [1, 2], when: item == 1}
      - {debug: {msg: x}, when: false}
      - {debug: {msg: x, verbosity: 1}, check_mode: false}
      - {debug: {msg: x, verbosity: 2}}
expect:
  exit: 0
  recap:
    h1: ok=3 skipped=2
  stdout: |
    No config file found; using defaults

    DRY RUN ************************************************************************

    PLAY [all] [CHECK MODE] ********************************************************

    TASK [set_fact] [CHECK MODE] ***************************************************
    ok: [h1] => {"ansible_facts": {"a": [1, "é"]}, "changed": false}

    TASK [set_fact] [CHECK MODE] ***************************************************
    ok: [h1] => (item=1) => {"ansible_facts": {"a": 1}, "ansible_loop_var": "item", "changed": false, "item": 1}
    skipping: [h1] => (item=2)  => {"ansible_loop_var": "item", "changed": false, "false_condition": "item == 1", "item": 2, "skip_reason": "Conditional result was False"}

    TASK [debug] [CHECK MODE] ******************************************************
    skipping: [h1] => {"false_condition": false}

    TASK [debug] *******************************************************************
    ok: [h1] => {
        "msg": "x"
    }

    TASK [debug] [CHECK MODE] ******************************************************
    skipping: [h1] => {"skipped_reason": "Verbosity threshold not met."}

    PLAY RECAP *********************************************************************
    h1                         : ok=3    changed=0    unreachable=0    failed=0    skipped=2    rescued=0    ignored=0   


    DRY RUN ************************************************************************
