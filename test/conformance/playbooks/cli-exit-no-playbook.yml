about: "A playbook that does not exist."
argv: ["none.yml", "-i", "h1,"]
output_has: ["could not be found"]
expect:
  exit: 1
