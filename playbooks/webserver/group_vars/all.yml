accounts_users:
  - name: ops
    comment: Operations
    uid: 2001
    admin: true
    keys:
      - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKRinbaL3KWD22rOExZAWmrJHvchzhRQSaFcgL6UR0x9 ops@example.org
  - name: webteam
    comment: Web team
    uid: 2002
    keys:
      - ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIExg/nQqLan7vCg1BzDjEKvNOH5NG+Dop0MXDx2TebaU webteam@example.org
accounts_removed: [intern]

sshd_settings:
  MaxAuthTries: 4

nginx_sites:
  - name: www.example.org
    aliases: [example.org]
    owner: webteam
  - name: status.example.org
    port: 8080
    allow: [127.0.0.1, 10.0.0.0/8]
