about: "Handlers notified before a rescued failure run; those of an unrescued always do not."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - block:
        - {raw: "true", notify: a}
        - fail: {}
        rescue: [{meta: noop}]
      - block:
        - {fail: {}, when: inventory_hostname == 'h1'}
        always:
        - {raw: "true", notify: b}
        - meta: flush_handlers
        - raw: echo "after-flush" >> {{ inventory_hostname }}.log
      handlers:
      - name: a
        raw: echo "a" >> {{ inventory_hostname }}.log
      - name: b
        raw: echo "b" >> {{ inventory_hostname }}.log
expect:
  exit: 2
  recap:
    h1: ok=5 changed=5 failed=1 rescued=1
    h2: ok=5 changed=5 skipped=1 rescued=1
  files:
    h1.log: |
      a
      b
      after-flush
    h2.log: |
      a
      b
      after-flush
