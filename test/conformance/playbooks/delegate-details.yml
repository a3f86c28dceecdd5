about: "Delegation with run_once, register, loops, environment and an empty target."
argv: ["site.yml", "-i", "h1,h2,h3,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {raw: "echo {{ inventory_hostname }}", run_once: true, delegate_to: h3, register: a}
      - {set_fact: {f: "{{ item }}"}, run_once: true, delegate_to: "{{ item }}", delegate_facts: true, loop: "{{ groups.all }}"}
      - {set_fact: {g: 1}, run_once: true, delegate_to: h2, delegate_facts: true}
      - {set_fact: {h: 1}, delegate_facts: true}
      - {include_vars: v.yml, delegate_to: h2, delegate_facts: true, run_once: true}
      - {raw: "true", delegate_to: "{{ '' }}", ignore_errors: true, register: b}
      - block:
        - {raw: "echo {{ inventory_hostname }}", register: c}
        run_once: true
        when: inventory_hostname == 'h1'
      - raw: printf '%s\n' {{ [a.stdout | trim, f, g | d('-'), h, v | d('-'), b is failed, c.stdout | trim] | to_json | quote }} >> {{ inventory_hostname }}.log
  v.yml: |
    v: 1
expect:
  exit: 0
  recap:
    h1: ok=8 changed=3 ignored=1
    h2: ok=3 changed=1 ignored=1
    h3: ok=3 changed=1 ignored=1
  files:
    h1.log: |
      ["h1", "h1", "-", 1, "-", true, "h1"]
    h2.log: |
      ["h1", "h2", 1, 1, 1, true, "h1"]
    h3.log: |
      ["h1", "h3", "-", 1, "-", true, "h1"]
