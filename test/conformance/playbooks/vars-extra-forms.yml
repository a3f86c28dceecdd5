about: "Extra vars as pairs, JSON, YAML and files; the last wins."
argv: ["site.yml", "-i", "h1,", "-c", "local", "-e", "a=1 b=\"x y\" t={{a}}2", "-e", "{\"c\": [1], \"a\": 2}", "-e", "@e.yml", "-e", "{d: yes}"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {set_fact: {a: no}}
      - raw: printf '%s\n' {{ [a, b, c, d, e, t, hostvars.h1.e] | to_json | quote }} >> {{ inventory_hostname }}.log
      - raw: printf '%s\n' {{ [a] | to_json | quote }} >> {{ inventory_hostname }}.log
        loop: [item-wins]
        loop_control: {loop_var: a}
  e.yml: |
    e: "{{ b }}!"
expect:
  exit: 0
  recap:
    h1: ok=3 changed=2
  files:
    h1.log: |
      [2, "x y", [1], true, "x y!", "22", "x y!"]
      ["item-wins"]
