about: "any_errors_fatal stops everyone for an unreachable host."
argv: ["site.yml", "-i", "hosts"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      any_errors_fatal: true
      tasks:
      - command: "true"
      - raw: echo "no" >> {{ inventory_hostname }}.log
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "later" >> {{ inventory_hostname }}.log
  hosts: |
    up ansible_connection=local
    down ansible_host=127.0.0.1 ansible_port=1
expect:
  exit: 4
  recap:
    down: unreachable=1
    up: ok=1 changed=1
