about: "A missing vars file."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      vars_files: [missing.yml]
      tasks:
      - raw: echo "ran" >> {{ inventory_hostname }}.log
    - hosts: all
      gather_subset: ['!all', '!min']
      vars_files: [missing.yml, "{{ nope }}.yml"]
      tasks:
      - raw: echo gathered >> h1.log
expect:
  exit: 1
  files:
    h1.log: |
      ran
