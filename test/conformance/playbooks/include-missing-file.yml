about: "A missing included file fails its hosts, and can be rescued."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
output_has: ["Could not find or access"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - block: [{include_tasks: none.yml}]
        rescue:
        - raw: echo "rescued" >> {{ inventory_hostname }}.log
      - block: [{include_role: {name: none}}]
        rescue:
        - raw: echo "rescued-role" >> {{ inventory_hostname }}.log
      - {include_tasks: "{{ nope }}", ignore_errors: true}
      - {include_tasks: none.yml, when: inventory_hostname == 'h1', ignore_errors: true}
      - raw: echo "end" >> {{ inventory_hostname }}.log
expect:
  exit: 2
  recap:
    h1: ok=3 changed=2 failed=3 ignored=1
    h2: ok=4 changed=3 failed=2 skipped=1 ignored=1
  files:
    h1.log: |
      rescued
      rescued-role
    h2.log: |
      rescued
      rescued-role
      end
