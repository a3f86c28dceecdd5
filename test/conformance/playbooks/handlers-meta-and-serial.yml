about: "A meta handler, and any_errors_fatal in a handler."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {raw: "true", notify: [stop, after]}
      post_tasks:
      - raw: echo "post" >> {{ inventory_hostname }}.log
      handlers:
      - {name: stop, meta: end_host, when: inventory_hostname == 'h1'}
      - name: after
        raw: echo "after" >> {{ inventory_hostname }}.log
    - hosts: all
      gather_facts: false
      any_errors_fatal: true
      tasks:
      - {raw: "true", notify: [bad, later]}
      handlers:
      - {name: bad, fail: {}, when: inventory_hostname == 'h1'}
      - name: later
        raw: echo "later" >> {{ inventory_hostname }}.log
expect:
  exit: 2
  recap:
    h1: ok=2 changed=2 failed=1
    h2: ok=4 changed=4 skipped=1
  files:
    h2.log: |
      after
      post
