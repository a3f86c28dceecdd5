about: An empty ANSIBLE_RUN_TAGS, as an unset shell variable gives, runs only what is tagged always.
argv: ["site.yml"]
env: {ANSIBLE_RUN_TAGS: ""}
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      tasks:
      - raw: echo plain >> log
      - {raw: echo always >> log, tags: always}
expect:
  exit: 0
  recap:
    localhost: ok=1 changed=1
  files:
    log: |
      always
