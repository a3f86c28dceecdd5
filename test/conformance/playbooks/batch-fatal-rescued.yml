about: "Hosts that any_errors_fatal sent to rescue go on to later plays."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - block: [{fail: {}, when: inventory_hostname == 'h1'}]
        any_errors_fatal: true
        rescue:
        - raw: printf '%s\n' {{ ['rescue', ansible_failed_result is defined] | to_json | quote }} >> {{ inventory_hostname }}.log
      - raw: printf '%s\n' {{ [ansible_play_hosts] | to_json | quote }} >> {{ inventory_hostname }}.log
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "later" >> {{ inventory_hostname }}.log
expect:
  exit: 2
  recap:
    h1: ok=3 changed=3 rescued=1
    h2: ok=2 changed=2 skipped=1
  files:
    h1.log: |
      ["rescue", true]
      [["h1"]]
      later
    h2.log: |
      ["rescue", false]
      [["h1"]]
