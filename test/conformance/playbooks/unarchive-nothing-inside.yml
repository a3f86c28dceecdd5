about: "A compressed file that is no archive fails, however short."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      tasks:
      - shell: echo a | gzip > short.gz
      - {unarchive: {src: short.gz, dest: .}, ignore_errors: true}
      - file: {path: short.gz, state: absent}
  hosts: |
    h1
    h2
expect:
  exit: 0
  recap:
    h1: ok=3 changed=2 ignored=1
