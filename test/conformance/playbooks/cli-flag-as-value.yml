about: "A flag is never taken for the value of the one before it, as in `-e $UNSET --check`."
argv: ["site.yml", "-e", "--check"]
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      tasks:
      - file: {path: touched, state: touch}
expect:
  exit: 2
