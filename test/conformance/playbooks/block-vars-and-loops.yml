about: "Block vars, rescue inside includes, and failures in loops of includes."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - block:
        - {include_tasks: t.yml, loop: [1, 2, 3]}
        rescue:
        - raw: printf '%s\n' {{ ['rescue', v, item is defined, ansible_failed_task.name, ansible_failed_result.msg, ansible_failed_task.args] | to_json | quote }} >> {{ inventory_hostname }}.log
        vars: {v: block}
      - block:
        - {raw: "exit {{ item }}", loop: [0, 1], register: r}
        rescue:
        - raw: printf '%s\n' {{ [ansible_failed_result.results | length, ansible_failed_result.msg, r.failed] | to_json | quote }} >> {{ inventory_hostname }}.log
      - block: [{meta: noop}]
        always:
        - raw: echo "empty" >> {{ inventory_hostname }}.log
      - block: [{meta: noop}]
        rescue:
        - raw: echo "no" >> {{ inventory_hostname }}.log
  t.yml: |
    - {name: "boom {{ item }}", fail: {msg: "{{ item }}"}, when: item == 2 and inventory_hostname == 'h1'}
    - raw: echo "{{ item }}" >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=7 changed=4 skipped=1 rescued=2
    h2: ok=8 changed=5 skipped=3 rescued=1
  files:
    h1.log: |
      1
      ["rescue", "block", false, "boom 2", 2, {"msg": 2}]
      [2, "One or more items failed", true]
      empty
    h2.log: |
      1
      2
      3
      [2, "One or more items failed", true]
      empty
