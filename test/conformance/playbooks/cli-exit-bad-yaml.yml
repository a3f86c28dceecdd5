about: "Malformed YAML."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      tasks:
      - debug: msg={{ a }}: b
expect:
  exit: 4
