about: "A failed handler stops its host's later handlers and tasks."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {raw: "true", notify: [a, b]}
      post_tasks:
      - raw: echo "post" >> {{ inventory_hostname }}.log
      handlers:
      - {name: a, fail: {}, when: inventory_hostname == 'h1'}
      - name: b
        raw: echo "b" >> {{ inventory_hostname }}.log
expect:
  exit: 2
  recap:
    h1: ok=1 changed=1 failed=1
    h2: ok=3 changed=3 skipped=1
  files:
    h2.log: |
      b
      post
