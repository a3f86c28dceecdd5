about: "include_vars reads a file again after the run has rewritten it, and set_fact does not rename a play's vars file."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      vars: {which: one}
      vars_files: ["{{ which }}.yml"]
      tasks:
      - copy: {content: "made: 1", dest: made.yml}
      - include_vars: made.yml
      - copy: {content: "made: 2", dest: made.yml}
      - include_vars: made.yml
      - set_fact: which=two
      - raw: printf '%s\n' {{ ([made, origin]) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
  hosts: |
    h1
    h2
  one.yml: |
    origin: one
  two.yml: |
    origin: two
expect:
  exit: 0
  recap:
    h1: ok=6 changed=3
  files:
    h1.log: |
      [2, "one"]
    made.yml: 'made: 2'
