about: "Role files that hold an empty list or mapping, a dependency given by its address, a vars file that is a list of mappings, and a prompt's default as text."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      vars_files: [listed.yml]
      vars_prompt: [{name: count, default: 5}]
      roles: [empty, needy]
      tasks:
      - raw: printf '%s\n' {{ ([a, b, count]) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
  hosts: |
    h1
    h2
  listed.yml: |
    - {a: 1, b: 1}
    - b: 2
  roles/empty/meta/main.yml: |
    []
  roles/empty/vars/main.yml: |
    []
  roles/empty/defaults/main.yml: |
    []
  roles/empty/handlers/main: |
    {}
  roles/empty/tasks/main: |
    {}
  roles/needy/meta/main.yml: |
    dependencies:
    - {src: "https://example.invalid/x/base.git", scm: git}
  roles/base/tasks/main.yml: |
    - raw: echo base >> h1.log
expect:
  exit: 0
  recap:
    h1: ok=2 changed=2
  files:
    h1.log: |
      base
      [1, 2, "5"]
