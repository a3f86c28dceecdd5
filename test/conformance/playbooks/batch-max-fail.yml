about: "max_fail_percentage must be exceeded, and then ends every play."
argv: ["site.yml", "-i", "a,b,c,d,e,f,g,h,", "-c", "local"]
output_has: ["NO MORE HOSTS LEFT"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      serial: 4
      max_fail_percentage: 25
      tasks:
      - {fail: {}, when: "inventory_hostname in ['a', 'e']"}
      - raw: echo "one" >> {{ inventory_hostname }}.log
      - {fail: {}, when: "inventory_hostname == 'f'"}
      - raw: echo "two" >> {{ inventory_hostname }}.log
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "later" >> {{ inventory_hostname }}.log
expect:
  exit: 2
  recap:
    a: failed=1
    b: ok=2 changed=2 skipped=2
    c: ok=2 changed=2 skipped=2
    d: ok=2 changed=2 skipped=2
    e: failed=1
    f: ok=1 changed=1 failed=1 skipped=1
    g: ok=1 changed=1 skipped=2
    h: ok=1 changed=1 skipped=2
  files:
    b.log: |
      one
      two
    c.log: |
      one
      two
    d.log: |
      one
      two
    f.log: |
      one
    g.log: |
      one
    h.log: |
      one
