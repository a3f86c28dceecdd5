about: "An import cannot use a host's variables."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "before" >> {{ inventory_hostname }}.log
      - import_tasks: "{{ inventory_hostname }}.yml"
expect:
  exit: 4
