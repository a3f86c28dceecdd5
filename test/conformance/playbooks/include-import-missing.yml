about: "A missing imported file stops the run before it starts."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "before" >> {{ inventory_hostname }}.log
      - import_tasks: none.yml
expect:
  exit: 1
