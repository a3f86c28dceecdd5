about: "The free strategy with includes, blocks, roles and a failure."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      strategy: free
      roles: [r, r]
      tasks:
      - {include_tasks: t.yml, loop: [1, 2]}
      - block: [{fail: {}, when: inventory_hostname == 'h1'}]
        always:
        - raw: echo "always" >> {{ inventory_hostname }}.log
      - raw: echo "end" >> {{ inventory_hostname }}.log
        run_once: true
  t.yml: |
    - raw: echo "t {{ item }}" >> {{ inventory_hostname }}.log
  roles/r/tasks/main.yml: |
    - raw: echo "role" >> {{ inventory_hostname }}.log
expect:
  exit: 2
  recap:
    h1: ok=6 changed=4 failed=1
    h2: ok=7 changed=5 skipped=1
  files:
    h1.log: |
      role
      t 1
      t 2
      always
    h2.log: |
      role
      t 1
      t 2
      always
      end
