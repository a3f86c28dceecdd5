about: "A command may change or remove an account that an earlier task became."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
lab: ["throwaway"]
needs: ["sudo"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      tasks:
      - command: useradd worker
      - {command: id -Gn, become: true, become_user: worker}
      - command: usermod -aG adm -d /tmp worker
      - {shell: id -Gn; echo $HOME, become: true, become_user: worker, register: after}
      - raw: userdel worker
      - raw: printf '%s\n' {{ (after.stdout_lines) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
  hosts: |
    h1
    h2
expect:
  exit: 0
  recap:
    h1: ok=6 changed=6
  files:
    h1.log: |
      ["worker adm", "/tmp"]
