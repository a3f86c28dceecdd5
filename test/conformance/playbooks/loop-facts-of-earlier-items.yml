about: "Later items see the facts that earlier ones brought."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      tasks:
      - getent: {database: passwd, key: "{{ item }}"}
        loop: [root, daemon]
        when: item == 'root' or 'root' in getent_passwd
      - raw: printf '%s\n' {{ (getent_passwd | list) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
  hosts: |
    h1
    h2
expect:
  exit: 0
  recap:
    h1: ok=2 changed=1
  files:
    h1.log: |
      ["daemon"]
