about: "Rescued and ignored failures do not count towards max_fail_percentage."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      max_fail_percentage: 0
      tasks:
      - {fail: {}, ignore_errors: true}
      - block: [{fail: {}, when: inventory_hostname == 'h1'}]
        rescue:
        - raw: echo "rescue" >> {{ inventory_hostname }}.log
      - raw: echo "end" >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=3 changed=2 rescued=1 ignored=1
    h2: ok=2 changed=1 skipped=1 ignored=1
  files:
    h1.log: |
      rescue
      end
    h2.log: |
      end
