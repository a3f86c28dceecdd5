about: "The executable setting and ansible_shell_executable choose the shell; a role's topic may be notified with the role's name."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      roles: [r]
      tasks:
      - {shell: 'echo "shell $0" >> h1.log', notify: "r : topic"}
      - raw: echo "raw $0" >> h1.log
      - script: plain.sh
      - {shell: 'echo "variable $0" >> h1.log', vars: {ansible_shell_executable: /bin/dash}}
      - {shell: 'echo "argument $0" >> h1.log', args: {executable: /bin/sh}}
  hosts: |
    h1
    h2
  ansible.cfg: |
    [defaults]
    executable = /bin/bash
  plain.sh: |
    echo "script ${BASH:+bash}" >> h1.log
  roles/r/handlers/main.yml: |
    - {name: heard, listen: topic, raw: echo heard >> h1.log}
expect:
  exit: 0
  recap:
    h1: ok=6 changed=6
  files:
    h1.log: |
      shell /bin/bash
      raw /bin/bash
      script bash
      variable /bin/dash
      argument /bin/sh
      heard
