about: "A name that is both in a role's tasks folder and beside the file that asks for it."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      tasks:
      - include_role: name=r
      - include_role: name=r tasks_from=sub/entry
      - {command: 'true', notify: again}
  hosts: |
    h1
    h2
  roles/r/tasks/main.yml: |
    - include_tasks: sub/a.yml
    - import_tasks: sub/a.yml
  roles/r/tasks/sub/a.yml: |
    - include_tasks: y.yml
    - import_tasks: y.yml
    - include_tasks: only.yml
  roles/r/tasks/sub/entry.yml: |
    - include_tasks: y.yml
    - import_tasks: y.yml
  roles/r/tasks/y.yml: |
    - raw: echo top >> order.log
  roles/r/tasks/sub/y.yml: |
    - raw: echo sub >> order.log
  roles/r/tasks/sub/only.yml: |
    - raw: echo only >> order.log
  roles/r/handlers/main.yml: |
    - {name: again, include_tasks: y.yml}
  roles/r/handlers/y.yml: |
    - raw: echo handler >> order.log
expect:
  exit: 0
  recap:
    h1: ok=19 changed=10
  files:
    order.log: |
      top
      sub
      only
      top
      sub
      only
      top
      top
      handler
