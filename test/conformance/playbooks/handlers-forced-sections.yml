about: "Forced handlers run after a failure in pre_tasks, and see a rescue's notification."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local", "--force-handlers"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      pre_tasks:
      - {raw: "true", notify: h}
      - {fail: {}, when: inventory_hostname == 'h1'}
      tasks:
      - block: [{fail: {}}]
        rescue: [{raw: "true", notify: h}, {fail: {}}]
      handlers:
      - name: h
        raw: echo "h" >> {{ inventory_hostname }}.log
expect:
  exit: 2
  recap:
    h1: ok=2 changed=2 failed=1
    h2: ok=4 changed=4 failed=1 skipped=1 rescued=1
  files:
    h1.log: |
      h
    h2.log: |
      h
      h
