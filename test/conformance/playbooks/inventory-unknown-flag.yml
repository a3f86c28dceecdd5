about: A flag that does not exist.
command: inventory
argv: ["-i", "hosts", "--list", "--nope"]
output_has:
  - --nope
files:
  hosts: |
    h1
    h2
expect:
  exit: 2
