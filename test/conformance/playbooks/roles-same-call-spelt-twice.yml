about: "Empty vars, and one tag or condition with or without a list, make the same call of a role."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      roles:
      - r
      - {role: r, vars: {}}
      - {role: r, tags: a}
      - {role: r, tags: [a]}
      - {role: r, when: 1 == 1}
      - {role: r, when: [1 == 1]}
  hosts: |
    h1
    h2
  roles/r/tasks/main.yml: |
    - raw: echo ran >> h1.log
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3
  files:
    h1.log: |
      ran
      ran
      ran
