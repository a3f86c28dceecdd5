about: "Vars of includes and imports end with them; loops keep their own items."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {include_tasks: a.yml, vars: {x: "{{ item }}"}, loop: [outer]}
      - {import_tasks: b.yml, vars: {x: imported}}
      - {include_tasks: {file: b.yml, apply: {when: false}}, vars: {x: no}}
      - {include_tasks: file=b.yml, vars: {x: pair}, register: r}
      - raw: printf '%s\n' {{ [x is defined, r.changed] | to_json | quote }} >> {{ inventory_hostname }}.log
  a.yml: |
    - raw: printf '%s\n' {{ [x, item] | to_json | quote }} >> {{ inventory_hostname }}.log
      loop: [inner]
    - raw: printf '%s\n' {{ [x, item, ansible_loop_var] | to_json | quote }} >> {{ inventory_hostname }}.log
  b.yml: |
    - raw: printf '%s\n' {{ [x] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=8 changed=5 skipped=1
  files:
    h1.log: |
      ["inner", "inner"]
      ["outer", "outer", "item"]
      ["imported"]
      ["pair"]
      [false, false]
