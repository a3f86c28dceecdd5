about: "A dependency finds its dependant's files, and an empty role is fine."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      roles: [top, empty]
  roles/top/meta/main.yml: |
    {dependencies: [dep]}
  roles/top/templates/only-top.j2: |
    top
  roles/top/templates/both.j2: |
    top
  roles/top/tasks/main.yml: |
    - raw: printf '%s\n' {{ [lookup('template', 'both.j2'), lookup('file', 'only-dep', errors='ignore')] | to_json | quote }} >> {{ inventory_hostname }}.log
  roles/dep/templates/both.j2: |
    dep
  roles/dep/files/only-dep: |
    dep
  roles/dep/tasks/main.yml: |
    - raw: printf '%s\n' {{ [lookup('template', 'both.j2'), lookup('template', 'only-top.j2'), ansible_search_path] | to_json | quote }} >> {{ inventory_hostname }}.log
  roles/empty/README: |
    none
expect:
  exit: 0
  recap:
    h1: ok=2 changed=2
  files:
    h1.log: |
      ["dep\n", "top\n", ["$CASE/roles/dep", "$CASE/roles/top", "$CASE/roles/dep/tasks", "$CASE"]]
      ["top\n", null]
