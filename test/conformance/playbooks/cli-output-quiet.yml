about: "Skipped and ok hosts can be hidden, with their headings, and results can be YAML."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
exact_stdout: true
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {name: hidden, debug: {msg: x}}
      - {name: skipped, debug: {msg: x}, when: false}
      - {name: shown, debug: {msg: {a: [1, "two\nlines"], b: "x: y"}}, changed_when: true}
  ansible.cfg: |
    [defaults]
    display_skipped_hosts = no
    display_ok_hosts = no
    callback_result_format = yaml
expect:
  exit: 0
  recap:
    h1: ok=2 changed=1 skipped=1
  stdout: |+

    PLAY [all] *********************************************************************

    TASK [shown] *******************************************************************
    changed: [h1] => 
        msg:
            a:
            - 1
            - |-
                two
                lines
            b: 'x: y'

    PLAY RECAP *********************************************************************
    h1                         : ok=2    changed=1    unreachable=0    failed=0    skipped=1    rescued=0    ignored=0   

...
