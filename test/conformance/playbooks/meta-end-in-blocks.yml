about: "end_play and end_role inside blocks and includes, and a failed host's exit code."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {include_role: {name: r}, loop: [1, 2]}
      - {fail: {}, when: inventory_hostname == 'h2'}
      - block:
        - include_tasks: end.yml
        always:
        - raw: echo "always" >> {{ inventory_hostname }}.log
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "next" >> {{ inventory_hostname }}.log
  end.yml: |
    - meta: end_play
  roles/r/tasks/main.yml: |
    - block:
      - raw: echo "role {{ item }}" >> {{ inventory_hostname }}.log
      - include_tasks: leave.yml
      always:
      - raw: echo "role-always" >> {{ inventory_hostname }}.log
    - raw: echo "role-end" >> {{ inventory_hostname }}.log
  roles/r/tasks/leave.yml: |
    - {meta: end_role, when: item == 1}
expect:
  exit: 2
  recap:
    h1: ok=10 changed=5 skipped=1
    h2: ok=8 changed=4 failed=1
  files:
    h1.log: |
      role 1
      role 2
      role-always
      role-end
      next
    h2.log: |
      role 1
      role 2
      role-always
      role-end
