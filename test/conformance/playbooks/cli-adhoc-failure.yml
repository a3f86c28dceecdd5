about: "A failed ad hoc command."
argv: ["all", "-i", "h1,", "-c", "local", "-m", "shell", "-a", "echo o; exit 3"]
command: adhoc
output_has: ["h1 | FAILED | rc=3 >>\nonon-zero return code"]
expect:
  exit: 2
