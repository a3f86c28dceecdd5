about: "Tags on an include select only the include; apply and imports pass them down."
argv: ["site.yml", "-i", "h1,", "-c", "local", "-t", "a"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {include_tasks: t.yml, tags: a, vars: {n: 1}}
      - {include_tasks: {file: t.yml, apply: {tags: a}}, tags: always, vars: {n: 2}}
      - {include_tasks: t.yml, vars: {n: 3}}
      - {import_tasks: t.yml, tags: a, vars: {n: 4}}
      - {block: [{include_tasks: t.yml, vars: {n: 5}}], tags: a}
      - {include_role: {name: r}, tags: a}
      - {import_role: {name: r}, tags: a}
  t.yml: |
    - raw: echo "plain {{ n }}" >> {{ inventory_hostname }}.log
    - raw: echo "tagged {{ n }}" >> {{ inventory_hostname }}.log
      tags: a
  roles/r/tasks/main.yml: |
    - raw: echo "role" >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=12 changed=8
  files:
    h1.log: |
      tagged 1
      plain 2
      tagged 2
      plain 4
      tagged 4
      plain 5
      tagged 5
      role
