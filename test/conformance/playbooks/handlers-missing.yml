about: "Notifying a handler that does not exist ends the run."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
output_has: ["The requested handler 'restrat' was not found"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {raw: "true", changed_when: false, notify: restrat}
      - raw: echo "one" >> {{ inventory_hostname }}.log
        notify: restrat
      - raw: echo "two" >> {{ inventory_hostname }}.log
      handlers: [{name: restart, raw: "true"}]
expect:
  exit: 1
  files:
    h1.log: |
      one
