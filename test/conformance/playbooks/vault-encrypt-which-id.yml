about: Several passwords, and none chosen.
command: vault
argv: ["encrypt", "--vault-id", "a@p1", "--vault-id", "b@p2", "text"]
output_has:
  - The vault-ids a,b are available to encrypt
files:
  p1: |
    one
  p2: "  two \r\n"
  text: x
expect:
  exit: 5
