about: "--start-at-task with a name that matches nothing."
argv: ["site.yml", "-i", "h1,", "-c", "local", "--start-at-task", "nope"]
output_has: ["No matching task"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "no" >> {{ inventory_hostname }}.log
expect:
  exit: 0
