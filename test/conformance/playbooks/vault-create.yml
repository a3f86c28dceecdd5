about: A new vault in a new folder.
command: vault
argv: ["create", "--vault-id", "p1", "--skip-tty-check", "new/secrets.yml"]
exact_stdout: true
env:
  ANSIBLE_VAULT_ENCRYPT_SALT: fixed salt
  EDITOR: ./editor x
modes:
  editor: '0755'
files:
  p1: |
    one
  p2: "  two \r\n"
  editor: |
    #!/bin/sh
    echo "added: $1" >> "$2"
expect:
  exit: 0
  files:
    new/: folder
    new/secrets.yml: |
      $ANSIBLE_VAULT;1.1;AES256
      36363639373836353634323037333631366337340a32366239663463656265366131383631343461
      30306139663035303165623136643738373566616466613365303639353264386162643262303661
      32323961320a3434633131356261366465653766323431656435376466316437376236316665
  modes:
    new/: '0700'
    new/secrets.yml: '0600'
  stdout: ''
