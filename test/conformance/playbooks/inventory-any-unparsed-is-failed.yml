about: One bad source is an error, by setting.
command: inventory
argv: ["-i", "hosts", "-i", "missing", "--list"]
exact_stdout: true
env:
  ANSIBLE_INVENTORY_ANY_UNPARSED_IS_FAILED: '1'
output_has:
  - Completely failed to parse
files:
  hosts: |
    h1
    h2
expect:
  exit: 1
  stdout: ''
