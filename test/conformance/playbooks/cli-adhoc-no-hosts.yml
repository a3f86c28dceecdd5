about: "A pattern that matches nothing."
argv: ["nobody", "-i", "h1,", "-m", "ping"]
command: adhoc
output_has: ["No hosts matched, nothing to do"]
expect:
  exit: 0
