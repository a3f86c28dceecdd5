about: "Handlers that include, import, loop, sit in a block, or are named by a template."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      vars: {svc: web}
      tasks:
      - {raw: "true", notify: [included, imported one, "restart {{ svc }}", in block, by item 1]}
      - {block: [{raw: "true"}], notify: looped}
      - {raw: "true", loop: [1, 2], changed_when: item == 2, notify: "by item {{ item }}"}
      handlers:
      - {name: included, include_tasks: inc.yml}
      - import_tasks: imp.yml
      - name: "restart {{ svc }}"
        raw: echo "restart" >> {{ inventory_hostname }}.log
      - name: "never {{ nope }}"
        raw: echo "never" >> {{ inventory_hostname }}.log
      - block:
        - name: in block
          raw: echo "block" >> {{ inventory_hostname }}.log
        when: inventory_hostname == 'h1'
      - name: looped
        raw: echo "{{ item }}" >> {{ inventory_hostname }}.log
        loop: [a, b]
        run_once: true
      - name: by item 1
        raw: echo "item-1" >> {{ inventory_hostname }}.log
      - name: by item 2
        raw: echo "item-2" >> {{ inventory_hostname }}.log
  inc.yml: |
    - raw: echo "inc-1" >> {{ inventory_hostname }}.log
      tags: never
    - raw: echo "inc-2" >> {{ inventory_hostname }}.log
      notify: by item 2
  imp.yml: |
    - name: imported one
      raw: echo "imp-1" >> {{ inventory_hostname }}.log
    - name: imported two
      raw: echo "imp-2" >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=12 changed=11
    h2: ok=10 changed=9 skipped=1
  files:
    h1.log: |
      inc-1
      inc-2
      imp-1
      restart
      block
      a
      b
      item-1
      item-2
    h2.log: |
      inc-1
      inc-2
      imp-1
      restart
      item-1
      item-2
