about: "A name that is no module stops the run before its first task."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
output_has: ["couldn't resolve module/action 'lineinfle'"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "no" >> {{ inventory_hostname }}.log
      - {lineinfle: {}, when: false}
expect:
  exit: 4
