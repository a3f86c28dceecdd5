about: "A become password from a file."
argv: ["site.yml", "-i", "hosts", "--become-password-file", "pw"]
lab: [throwaway, with-fleet]
before: "$FLEET/hosts 1 >hosts; echo deploy:opensesame | chpasswd; echo 'deploy ALL=(ALL) ALL' >/etc/sudoers.d/deploy"
after: rm hosts
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {command: id -un, register: a, become: true}
      - raw: printf '%s\n' {{ [a.stdout] | to_json | quote }} >> {{ inventory_hostname }}.log
        delegate_to: localhost
  pw: |
    opensesame
expect:
  exit: 0
  recap:
    h0: ok=2 changed=2
  files:
    h0.log: |
      ["root"]
