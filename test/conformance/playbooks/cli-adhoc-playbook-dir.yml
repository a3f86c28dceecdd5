about: "--playbook-dir supplies group_vars and roles."
argv: ["all", "-i", "h1,", "-c", "local", "-m", "include_role", "-a", "name=r", "--playbook-dir", "pb"]
command: adhoc
files:
  pb/group_vars/all.yml: |
    g: 1
  pb/roles/r/tasks/main.yml: |
    - copy: {content: "{{ g }}", dest: "{{ playbook_dir }}/out"}
expect:
  exit: 0
  files:
    pb/out: '1'
