about: "A play checks its variables against the playbook's meta file."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - name: Deploy
      hosts: all
      gather_facts: false
      validate_argspec: true
      vars: {port: 80}
      tasks:
      - raw: echo "first" >> {{ inventory_hostname }}.log
    - hosts: all
      gather_facts: false
      validate_argspec: Deploy
      tasks:
      - raw: echo "no" >> {{ inventory_hostname }}.log
  site.meta.yml: |
    argument_specs: {Deploy: {options: {port: {type: int, required: true}}}}
expect:
  exit: 2
  recap:
    h1: ok=2 changed=1 failed=1
  files:
    h1.log: |
      first
