about: One of --list, --host and --graph is needed.
command: inventory
argv: ["-i", "hosts"]
output_has:
  - No action selected
files:
  hosts: |
    h1
    h2
expect:
  exit: 5
