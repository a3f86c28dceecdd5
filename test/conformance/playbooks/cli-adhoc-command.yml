about: "The ad hoc format of a command."
argv: ["all", "-i", "h1,", "-c", "local", "-a", "echo {{ inventory_hostname }} {{ v }}", "-e", "v=1"]
command: adhoc
exact_stdout: true
expect:
  exit: 0
  stdout: |
    h1 | CHANGED | rc=0 >>
    h1 1
