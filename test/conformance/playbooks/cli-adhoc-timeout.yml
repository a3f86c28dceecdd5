about: "--task-timeout."
argv: ["all", "-i", "h1,", "-c", "local", "-a", "sleep 5", "--task-timeout", "1"]
command: adhoc
output_has: ["Timed out after 1 second"]
expect:
  exit: 2
