about: "What an included role sees of its includer's vars, params and blocks."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      vars: {a: play, b: play, c: play, d: play, e: play}
      roles: [{role: outer, c: param, vars: {d: beside}}]
  roles/outer/vars/main.yml: |
    {a: outer, b: outer}
  roles/outer/tasks/main.yml: |
    - block:
      - include_role: {name: inner}
      - import_role: {name: inner}
      - {include_tasks: t.yml, vars: {c: include}}
      vars: {e: block}
  roles/outer/tasks/t.yml: |
    - raw: printf '%s\n' {{ [a, b, c, d, e] | to_json | quote }} >> {{ inventory_hostname }}.log
    - {include_tasks: u.yml, vars: {a: deeper}}
  roles/outer/tasks/u.yml: |
    - raw: printf '%s\n' {{ [a, c] | to_json | quote }} >> {{ inventory_hostname }}.log
      vars: {c: task}
  roles/inner/vars/main.yml: |
    {b: inner, c: inner, d: inner, e: inner}
  roles/inner/tasks/main.yml: |
    - raw: printf '%s\n' {{ [a, b, c, d, e] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=7 changed=4
  files:
    h1.log: |
      ["outer", "inner", "param", "inner", "block"]
      ["outer", "inner", "param", "inner", "block"]
      ["outer", "outer", "include", "beside", "block"]
      ["deeper", "include"]
