about: "Where the first_found lookup, a template's lookups and include_vars look; and whose defaults win after a role imports another."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      roles: [a, b]
      tasks:
      - raw: printf '%s\n' {{ ([shared, from_main]) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
  hosts: |
    h1
    h2
  roles/a/tasks/main.yml: |
    - import_role: name=c
    - include_tasks: "{{ lookup('first_found', ['same.yml']) }}"
    - template: {src: sub/page.j2, dest: page}
    - include_vars: {dir: vars, name: all_vars}
    - set_fact: from_main={{ all_vars.own }}
  roles/a/tasks/same.yml: |
    - raw: echo tasks >> h1.log
  roles/a/files/same.yml: |
    - raw: echo files >> h1.log
  roles/a/vars/main.yml: |
    own: loaded
  roles/a/templates/sub/page.j2: |
    {{ lookup('file', 'part') }} {{ lookup('template', 'part') }}
    {{ lookup('password', 'kept') }} {{ lookup('pipe', 'cat kept') }}
  roles/a/templates/sub/part: |
    near
  kept: |
    beside-the-playbook
  roles/b/defaults/main.yml: |
    shared: b
  roles/c/defaults/main.yml: |
    shared: c
expect:
  exit: 0
  recap:
    h1: ok=6 changed=3
  files:
    h1.log: |
      tasks
      ["c", "loaded"]
    page: |
      near near

      beside-the-playbook beside-the-playbook
