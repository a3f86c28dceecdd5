about: "A misspelt play keyword."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
output_has: ["'task' is not a valid attribute for a Play"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      task: []
expect:
  exit: 4
