about: "import_playbook with vars, when and tags, and each playbook's own folder."
argv: ["site.yml", "-i", "h1,", "-c", "local", "--skip-tags", "no_", "-e", "which=b"]
files:
  site.yml: |
    - {import_playbook: sub/a.yml, vars: {v: given}}
    - {ansible.builtin.import_playbook: "{{ which }}.yml", when: inventory_hostname == 'h9'}
    - {import_playbook: b.yml, tags: no_}
    - {name: again, import_playbook: b.yml}
  sub/a.yml: |
    - hosts: all
      gather_facts: false
      vars: {v: own, w: own}
      tasks:
      - raw: printf '%s\n' {{ [v, w, playbook_dir, g] | to_json | quote }} >> {{ inventory_hostname }}.log
  sub/group_vars/all.yml: |
    g: sub
  group_vars/all.yml: |
    g: top
  b.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - raw: printf '%s\n' {{ [v | d('-'), g] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=2 changed=2 skipped=1
  files:
    h1.log: |
      ["-", "top"]
    sub/h1.log: |
      ["given", "own", "$CASE/sub", "sub"]
