about: "-M adds modules, a role's library serves the play, and a project's module comes before a built-in one."
argv: ["site.yml", "-i", "h1,", "-c", "local", "-M", "mods"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      roles: [r]
      tasks:
      - {from_path: {}, register: a}
      - {from_role: {}, register: b}
      - {ping: {}, register: c}
      - {ansible.builtin.ping: {}, register: d}
      - raw: printf '%s\n' {{ [a.v, b.v, c.ping, d.ping] | to_json | quote }} >> {{ inventory_hostname }}.log
  mods/from_path: |
    #!/bin/sh
    echo '{"v": 1}'
  roles/r/library/from_role.sh: |
    #!/bin/sh
    echo '{"v": 2}'
  library/ping: |
    #!/bin/sh
    echo '{"ping": "own"}'
modes:
  mods/from_path: "0755"
  roles/r/library/from_role.sh: "0755"
  library/ping: "0755"
expect:
  exit: 0
  recap:
    h1: ok=5 changed=1
  files:
    h1.log: |
      [1, 2, "own", "pong"]
