about: "A mistake in an included file ends the run when it is reached."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "before" >> {{ inventory_hostname }}.log
      - include_tasks: bad.yml
      - raw: echo "after" >> {{ inventory_hostname }}.log
  bad.yml: |
    - {debgu: {msg: x}}
expect:
  exit: 4
  files:
    h1.log: |
      before
