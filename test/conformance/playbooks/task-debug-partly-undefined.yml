about: "debug shows the parts of a variable that it can."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      tasks:
      - {debug: {var: mixed}, vars: {mixed: {fine: 1, broken: "{{ nope }}"}}, register: shown}
      - raw: printf '%s\n' {{ (shown.mixed) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
  hosts: |
    h1
    h2
expect:
  exit: 0
  recap:
    h1: ok=2 changed=1
  files:
    h1.log: |
      {"broken": "<< error 1 - 'nope' is undefined >>", "fine": 1}
