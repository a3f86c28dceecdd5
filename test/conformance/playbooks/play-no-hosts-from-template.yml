about: "A template that gives no host runs the play nowhere, and one that gives empty text is an error."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: "{{ [] }}"
      gather_facts: false
      tasks:
      - raw: printf '%s\n' {{ (0) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
    - hosts: "{{ nope | default(omit) }}"
      gather_facts: false
      tasks:
      - raw: printf '%s\n' {{ (1) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
    - hosts: "{{ none }}"
      gather_facts: false
      tasks:
      - raw: printf '%s\n' {{ (2) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
    - hosts: nowhere
      gather_facts: false
      tasks:
      - raw: printf '%s\n' {{ (3) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
    - hosts: "!h2"
      gather_facts: false
      tasks:
      - raw: printf '%s\n' {{ (4) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
    - hosts: "{{ nope | default('') }}"
      gather_facts: false
      tasks:
      - raw: printf '%s\n' {{ (5) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
  hosts: |
    h1
    h2
expect:
  exit: 4
  files:
    h1.log: |
      4
