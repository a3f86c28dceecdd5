about: "Facts carry over to the next playbook, and a failure stops those after it."
argv: ["a.yml", "b.yml", "a.yml", "-i", "h1,h2,", "-c", "local"]
files:
  a.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "a" >> {{ inventory_hostname }}.log
      - set_fact: {f: 1}
  b.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "b {{ f }}" >> {{ inventory_hostname }}.log
      - {fail: {}, when: inventory_hostname == 'h1'}
expect:
  exit: 2
  recap:
    h1: ok=3 changed=2 failed=1
    h2: ok=3 changed=2 skipped=1
  files:
    h1.log: |
      a
      b 1
    h2.log: |
      a
      b 1
