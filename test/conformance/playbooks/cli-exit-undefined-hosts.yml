about: "A hosts pattern that needs an undefined variable."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: "{{ nope }}"
      gather_facts: false
expect:
  exit: 4
