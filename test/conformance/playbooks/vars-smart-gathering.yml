about: "Smart gathering counts only gather_facts, not a setup task."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
env: {"ANSIBLE_GATHERING": "smart"}
files:
  site.yml: |
    - {hosts: h1, gather_facts: false, tasks: [setup: {gather_subset: "!all"}]}
    - {hosts: h2, gather_facts: false, tasks: [gather_facts: {gather_subset: "!all"}]}
    - {hosts: all, gather_subset: "!all"}
    - {hosts: all, gather_subset: "!all"}
  hosts: |
    h1
    h2
expect:
  exit: 0
  recap:
    h1: ok=2
    h2: ok=1
