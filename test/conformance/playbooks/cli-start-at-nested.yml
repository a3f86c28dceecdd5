about: "--start-at-task into a role's block, with facts and handlers."
argv: ["site.yml", "-i", "h1,", "-c", "local", "--start-at-task", "r : inner"]
files:
  site.yml: |
    - hosts: all
      gather_subset: ['!all', '!min']
      roles: [r]
      tasks:
      - raw: echo "task" >> {{ inventory_hostname }}.log
  roles/r/tasks/main.yml: |
    - raw: echo "before" >> {{ inventory_hostname }}.log
    - block:
      - raw: echo "skipped" >> {{ inventory_hostname }}.log
      - name: inner
        raw: echo "inner" >> {{ inventory_hostname }}.log
      - fail: {}
      rescue:
      - raw: echo "rescue" >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=1 changed=1
  files:
    h1.log: |
      task
