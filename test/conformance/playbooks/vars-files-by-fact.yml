about: "A vars file named by a fact is read once the fact is known."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_subset: ['!all', '!min', platform]
      vars_files: ["{{ ansible_facts.system }}.yml"]
      tasks:
      - raw: printf '%s\n' {{ [v] | to_json | quote }} >> {{ inventory_hostname }}.log
  Linux.yml: |
    v: 1
expect:
  exit: 0
  recap:
    h1: ok=2 changed=1
  files:
    h1.log: |
      [1]
