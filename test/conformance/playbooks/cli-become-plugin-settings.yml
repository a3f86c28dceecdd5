about: "A become method's own section of ansible.cfg beats the general one, and a keyword beats both."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
lab: ["throwaway"]
needs: ["sudo"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      tasks:
      - {shell: 'echo "$(id -un) $KEPT"', become: true, register: configured}
      - {command: id -un, become: true, become_user: sys, register: asked}
      - raw: printf '%s\n' {{ ([configured.stdout, asked.stdout]) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
  hosts: |
    h1
    h2
  ansible.cfg: |
    [privilege_escalation]
    become_user = bin
    [sudo_become_plugin]
    user = daemon
    flags = -H -S -n KEPT=1
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3
  files:
    h1.log: |
      ["daemon 1", "sys"]
