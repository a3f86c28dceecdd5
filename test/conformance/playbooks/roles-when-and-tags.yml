about: "Conditions and tags on roles, with dependencies that repeat."
argv: ["site.yml", "-i", "h1,", "-c", "local", "--skip-tags", "gone"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      roles:
      - {role: a, when: go | d(false)}
      - {role: b, tags: gone}
      - setter
      - {role: a, when: go | d(false)}
      - b
  roles/a/meta/main.yml: |
    {dependencies: [{role: dep, when: true}]}
  roles/a/tasks/main.yml: |
    - raw: echo "a" >> {{ inventory_hostname }}.log
  roles/b/meta/main.yml: |
    {dependencies: [again, again]}
  roles/b/tasks/main.yml: |
    - raw: echo "b" >> {{ inventory_hostname }}.log
  roles/again/meta/main.yml: |
    {allow_duplicates: true}
  roles/again/tasks/main.yml: |
    - raw: echo "again" >> {{ inventory_hostname }}.log
  roles/dep/tasks/main.yml: |
    - raw: echo "dep" >> {{ inventory_hostname }}.log
  roles/setter/tasks/main.yml: |
    - set_fact: {go: true}
expect:
  exit: 0
  recap:
    h1: ok=6 changed=5 skipped=2
  files:
    h1.log: |
      dep
      a
      again
      again
      b
