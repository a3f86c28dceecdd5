about: "Failures in rescue and always, and the hosts that remain meanwhile."
argv: ["site.yml", "-i", "h1,h2,h3,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - block:
        - block: [{fail: {msg: first}, when: inventory_hostname != 'h3'}]
          rescue: [{fail: {msg: second}, when: inventory_hostname == 'h1'}]
          always:
          - raw: printf '%s\n' {{ ['inner', ansible_failed_result.msg | d('-')] | to_json | quote }} >> {{ inventory_hostname }}.log
        rescue:
        - raw: printf '%s\n' {{ ['outer', ansible_failed_result.msg] | to_json | quote }} >> {{ inventory_hostname }}.log
      - block: [{fail: {}, when: inventory_hostname == 'h1'}]
        always:
        - {fail: {}, when: inventory_hostname == 'h2'}
        - raw: printf '%s\n' {{ ['always', ansible_play_hosts] | to_json | quote }} >> {{ inventory_hostname }}.log
      - raw: printf '%s\n' {{ ['end', ansible_play_hosts] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 2
  recap:
    h1: ok=3 changed=3 failed=1 skipped=1 rescued=2
    h2: ok=1 changed=1 failed=1 skipped=2 rescued=1
    h3: ok=3 changed=3 skipped=3
  files:
    h1.log: |
      ["inner", "second"]
      ["outer", "second"]
      ["always", ["h3"]]
    h2.log: |
      ["inner", "first"]
    h3.log: |
      ["inner", "-"]
      ["always", ["h3"]]
      ["end", ["h3"]]
