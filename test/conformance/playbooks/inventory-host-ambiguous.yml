about: --host needs exactly one host.
command: inventory
argv: ["-i", "hosts", "--host", "h*"]
exact_stdout: true
output_has:
  - single valid host
files:
  hosts: |
    h1
    h2
expect:
  exit: 5
  stdout: ''
