about: "A playbook in a collection runs by its full name and finds the collection's roles."
argv: ["acme.tools.site", "-i", "h1,", "-c", "local"]
env: {ANSIBLE_COLLECTIONS_PATH: cols}
files:
  cols/ansible_collections/acme/tools/playbooks/site.yml: |
    - hosts: all
      gather_facts: false
      roles: [r]
  cols/ansible_collections/acme/tools/roles/r/tasks/main.yml: |
    - include_role: {name: sibling}
  cols/ansible_collections/acme/tools/roles/sibling/tasks/main.yml: |
    - raw: printf '%s\n' {{ [ansible_role_name, ansible_parent_role_names] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=2 changed=1
  files:
    cols/ansible_collections/acme/tools/playbooks/h1.log: |
      ["acme.tools.sibling", ["acme.tools.r"]]
