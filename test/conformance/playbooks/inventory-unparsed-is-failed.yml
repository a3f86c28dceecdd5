about: unparsed_is_failed makes a missing inventory an error.
command: inventory
argv: ["--list"]
exact_stdout: true
output_has:
  - No inventory was parsed
files:
  ansible.cfg: |
    [defaults]
    inventory = missing
    [inventory]
    unparsed_is_failed = yes
expect:
  exit: 1
  stdout: ''
