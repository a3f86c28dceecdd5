about: "register, set_fact, include_vars and facts against each other, across plays."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local", "-e", "e=extra"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      vars: {a: play, b: play, c: play}
      tasks:
      - {raw: "true", register: a}
      - {set_fact: {a: fact, e: fact}}
      - {set_fact: {b: fact}}
      - {raw: "true", register: b}
      - {raw: "true", register: e}
      - {include_vars: v.yml}
      - {set_fact: {c: cached, cacheable: true}}
      - raw: printf '%s\n' {{ [a, b.rc, c, e, inc, hostvars.h2.inc, ansible_facts.c] | to_json | quote }} >> {{ inventory_hostname }}.log
    - hosts: all
      gather_facts: false
      vars: {a: play2, c: play2, inc: play2}
      tasks:
      - raw: printf '%s\n' {{ [a, c, inc] | to_json | quote }} >> {{ inventory_hostname }}.log
      - meta: clear_facts
      - raw: printf '%s\n' {{ [a, c, inc, ansible_facts] | to_json | quote }} >> {{ inventory_hostname }}.log
      - {set_fact: {inventory_hostname_short: x, groups: 1, ansible_host: moved}, ignore_errors: true}
      - raw: printf '%s\n' {{ [inventory_hostname_short, groups is mapping, ansible_host] | to_json | quote }} >> {{ inventory_hostname }}.log
  v.yml: |
    {inc: "{{ inventory_hostname }}", a: included}
expect:
  exit: 0
  recap:
    h1: ok=12 changed=7
    h2: ok=12 changed=7
  files:
    h1.log: |
      ["fact", 0, "cached", "extra", "h1", "h2", "cached"]
      ["fact", "cached", "h1"]
      ["fact", "cached", "h1", {}]
      ["x", true, "moved"]
    h2.log: |
      ["fact", 0, "cached", "extra", "h2", "h2", "cached"]
      ["fact", "cached", "h2"]
      ["fact", "cached", "h2", {}]
      ["x", true, "moved"]
