about: "A flag that does not exist."
argv: ["site.yml", "-i", "h1,", "-c", "local", "--nope"]
expect:
  exit: 2
