about: "Without inject_facts_as_vars, facts are only under ansible_facts; a module cannot set connection variables."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
env: {ANSIBLE_INJECT_FACT_VARS: "false"}
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {facts: {}, register: r}
      - raw: printf '%s\n' {{ [ansible_facts.colour, ansible_colour is defined, ansible_facts.bare, ansible_connection, ansible_host] | to_json | quote }} >> {{ inventory_hostname }}.log
  library/facts: |
    #!/bin/sh
    # WANT_JSON
    echo '{"ansible_facts": {"ansible_colour": "red", "bare": 1, "ansible_connection": "ssh", "ansible_host": "x"}}'
modes:
  library/facts: "0755"
expect:
  exit: 0
  recap:
    h1: ok=2 changed=1
  files:
    h1.log: |
      ["red", false, 1, "local", "h1"]
