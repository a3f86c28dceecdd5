about: "Roles that depend on each other are refused."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      roles: [a]
  roles/a/meta/main.yml: |
    {dependencies: [b]}
  roles/b/meta/main.yml: |
    {dependencies: [a]}
expect:
  exit: 1
