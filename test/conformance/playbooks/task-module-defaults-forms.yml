about: "module_defaults reach gathered facts, aliases and included tasks."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      module_defaults:
        ansible.builtin.setup: {gather_subset: ['!all', '!min', env]}
        ansible.builtin.command: {chdir: sub}
        ansible.builtin.debug: "{{ chosen }}"
      vars: {chosen: {msg: default}}
      tasks:
      - include_tasks: t.yml
      - {debug: {}, register: d}
      - raw: printf '%s\n' {{ [ansible_facts.env is defined, ansible_facts.system is defined, d.msg] | to_json | quote }} >> {{ inventory_hostname }}.log
  t.yml: |
    - command: touch made
  sub/keep: |
    x
expect:
  exit: 0
  recap:
    h1: ok=5 changed=2
  files:
    h1.log: |
      [true, false, "default"]
    sub/made: ''
