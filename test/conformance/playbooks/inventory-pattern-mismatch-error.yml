about: host_pattern_mismatch makes a pattern that matches nothing an error.
command: inventory
argv: ["-i", "hosts", "--list", "-l", "h1,nope"]
exact_stdout: true
env:
  ANSIBLE_HOST_PATTERN_MISMATCH: error
output_has:
  - Could not match supplied host pattern
files:
  hosts: |
    h1
    h2
expect:
  exit: 1
  stdout: ''
