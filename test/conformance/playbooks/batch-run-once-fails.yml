about: "A failed run_once task fails every host."
argv: ["site.yml", "-i", "h1,h2,h3,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - block: [{fail: {}, run_once: true}]
        rescue:
        - raw: echo "rescue" >> {{ inventory_hostname }}.log
      - {fail: {}, run_once: true, ignore_errors: true, register: r}
      - raw: printf '%s\n' {{ [r.failed] | to_json | quote }} >> {{ inventory_hostname }}.log
      - {fail: {}, run_once: true}
      - raw: echo "no" >> {{ inventory_hostname }}.log
expect:
  exit: 2
  recap:
    h1: ok=3 changed=2 failed=1 rescued=1 ignored=1
  files:
    h1.log: |
      rescue
      [true]
