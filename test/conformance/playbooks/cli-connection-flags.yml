about: "The login and become flags, over real SSH."
argv: ["site.yml", "-i", "127.0.0.2:2222,", "-u", "deploy", "--private-key", "/run/fleet/key", "-T", "5", "-b", "--become-user", "www-data", "--become-method", "sudo", "--ssh-common-args=-oServerAliveInterval=30", "--ssh-extra-args=-oCompression=no", "--sftp-extra-args=-q", "--scp-extra-args=-q"]
lab: [throwaway, with-fleet]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {command: id -un, register: a}
      - {command: id -un, register: b, become: false}
      - {command: id -un, register: c, become_user: root}
      - {command: id -un, register: d, become_user: root, vars: {ansible_become_user: nobody}, become_flags: -n}
      - raw: printf '%s\n' {{ [a.stdout, b.stdout, c.stdout, d.stdout, ansible_user] | to_json | quote }} >> {{ inventory_hostname }}.log
        delegate_to: localhost
        become: false
expect:
  exit: 0
  recap:
    127.0.0.2: ok=5 changed=5
  files:
    127.0.0.2.log: |
      ["www-data", "deploy", "root", "nobody", "deploy"]
