about: "One line a host."
argv: ["all", "-i", "h1,", "-c", "local", "-m", "shell", "-a", "echo a; echo b; echo c >&2", "-o"]
command: adhoc
exact_stdout: true
expect:
  exit: 0
  stdout: |
    h1 | CHANGED | rc=0 | (stdout) a\nb (stderr) c
