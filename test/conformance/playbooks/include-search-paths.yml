about: "Included files, and the files that their tasks name, are found beside the includer, in the role and beside the playbook."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - include_tasks: sub/a.yml
      - include_role: {name: outer}
  sub/a.yml: |
    - include_tasks: deep/b.yml
    - import_tasks: top.yml
  sub/deep/b.yml: |
    - raw: printf '%s\n' {{ [lookup('file', 'f'), ansible_search_path] | to_json | quote }} >> {{ inventory_hostname }}.log
    - include_tasks: c.yml
  sub/deep/c.yml: |
    - raw: echo "c" >> {{ inventory_hostname }}.log
  sub/deep/files/f: |
    deep
  top.yml: |
    - raw: echo "top" >> {{ inventory_hostname }}.log
  roles/outer/tasks/main.yml: |
    - include_role: {name: inner}
    - include_tasks: top.yml
    - include_tasks: ../other/x.yml
  roles/outer/other/x.yml: |
    - raw: echo "other" >> {{ inventory_hostname }}.log
  roles/outer/files/g: |
    outer
  roles/outer/defaults/main.yml: |
    {d: outer, only_outer: 1}
  roles/outer/vars/main.yml: |
    {v: outer}
  roles/inner/defaults/main.yml: |
    {d: inner, v: inner}
  roles/inner/tasks/main.yml: |
    - raw: printf '%s\n' {{ [lookup('file', 'g'), ansible_search_path, d, v, only_outer, ansible_parent_role_names, ansible_parent_role_paths, role_names] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=13 changed=6
  files:
    h1.log: |
      ["deep", ["$CASE/sub/deep", "$CASE"]]
      c
      top
      ["outer", ["$CASE/roles/inner", "$CASE/roles/outer", "$CASE/roles/inner/tasks", "$CASE"], "inner", "outer", 1, ["outer"], ["$CASE/roles/outer"], ["outer", "inner"]]
      top
      other
