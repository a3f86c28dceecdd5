about: "Variables are evaluated afresh as facts change, through hostvars too."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      vars: {double: "{{ n * 2 }}", counter: "{{ lookup('pipe', 'echo x >> ' ~ inventory_hostname ~ '.n; wc -l < ' ~ inventory_hostname ~ '.n') }}"}
      tasks:
      - set_fact: {n: 1}
      - raw: printf '%s\n' {{ [double, hostvars.h2.n, hostvars.h2.own, counter] | to_json | quote }} >> {{ inventory_hostname }}.log
      - set_fact: {n: "{{ double + item }}"}
        loop: [1, 2]
      - raw: printf '%s\n' {{ [double, hostvars.h2.n, hostvars.h2.own, counter] | to_json | quote }} >> {{ inventory_hostname }}.log
      - {set_fact: {l: [1]}}
      - {debug: {msg: "{{ l.append(2) }}"}}
      - raw: printf '%s\n' {{ [l] | to_json | quote }} >> {{ inventory_hostname }}.log
  hosts: |
    h1
    h2 own="{{ n + 100 }}"
expect:
  exit: 0
  recap:
    h1: ok=7 changed=3
    h2: ok=7 changed=3
  files:
    h1.log: |
      [2, 1, 101, "1"]
      [16, 8, 108, "2"]
      [[1]]
    h1.n: |
      x
      x
    h2.log: |
      [2, 1, 101, "1"]
      [16, 8, 108, "2"]
      [[1]]
    h2.n: |
      x
      x
