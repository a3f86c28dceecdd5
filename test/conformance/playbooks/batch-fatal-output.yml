about: "What any_errors_fatal prints."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
output_lacks: ["NO MORE HOSTS LEFT"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      any_errors_fatal: true
      tasks:
      - {fail: {}, when: inventory_hostname == 'h1'}
      - raw: echo "no" >> {{ inventory_hostname }}.log
expect:
  exit: 2
  recap:
    h1: failed=1
    h2: skipped=1
