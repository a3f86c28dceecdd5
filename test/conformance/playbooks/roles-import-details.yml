about: "import_role: vars, when, dependencies, public and allow_duplicates."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - raw: printf '%s\n' {{ [a_var | d('-'), given | d('-'), hidden | d('-'), dep_default | d('-')] | to_json | quote }} >> {{ inventory_hostname }}.log
      - {import_role: {name: a}, vars: {given: 1, a_var: beside}}
      - {import_role: {name: a}, when: false}
      - {import_role: {name: a, allow_duplicates: false}}
      - {import_role: {name: a, allow_duplicates: false}}
      - {import_role: {name: b, public: false}}
      - {include_role: {name: a}, vars: {a_var: param}}
      - {include_role: {name: "{{ item }}", apply: {vars: {applied: 1}}}, loop: [b, b]}
      - raw: printf '%s\n' {{ [a_var, given | d('-'), hidden | d('-')] | to_json | quote }} >> {{ inventory_hostname }}.log
  roles/a/meta/main.yml: |
    {dependencies: [dep]}
  roles/a/vars/main.yml: |
    {a_var: own}
  roles/a/tasks/main.yml: |
    - raw: printf '%s\n' {{ ['a', a_var, given | d('-')] | to_json | quote }} >> {{ inventory_hostname }}.log
  roles/b/defaults/main.yml: |
    {hidden: 1}
  roles/b/tasks/main.yml: |
    - raw: printf '%s\n' {{ ['b', hidden, applied | d('-'), item | d('-')] | to_json | quote }} >> {{ inventory_hostname }}.log
  roles/dep/defaults/main.yml: |
    {dep_default: 1}
  roles/dep/tasks/main.yml: |
    - raw: printf '%s\n' {{ ['dep', a_var, given | d('-')] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=12 changed=9 skipped=1
  files:
    h1.log: |
      ["own", "-", "-", 1]
      ["dep", "beside", 1]
      ["a", "beside", 1]
      ["a", "own", "-"]
      ["b", 1, "-", "-"]
      ["a", "param", "-"]
      ["b", 1, 1, "b"]
      ["b", 1, 1, "b"]
      ["own", "-", "-"]
