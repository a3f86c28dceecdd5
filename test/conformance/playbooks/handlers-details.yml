about: "A handler's vars, register, when, delegate and failure rules, and listen with templates."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      vars: {topic: t1}
      tasks:
      - {raw: "true", notify: [t1, second], vars: {only_task: 1}}
      - {set_fact: {late: 1}}
      - {raw: "true", notify: "{{ ['third'] if inventory_hostname == 'h2' else [] }}"}
      - {raw: "true", notify: "{{ omit }}"}
      post_tasks:
      - raw: printf '%s\n' {{ [r.stdout | trim] | to_json | quote }} >> {{ inventory_hostname }}.log
      handlers:
      - {name: first, raw: "echo {{ late }}{{ only_task | d('-') }}{{ own }}", register: r, vars: {own: x}, listen: t1}
      - {name: second, fail: {}, ignore_errors: true}
      - name: third
        raw: echo "third" >> {{ inventory_hostname }}.log
        delegate_to: h1
      - {name: unused, meta: noop}
expect:
  exit: 0
  recap:
    h1: ok=7 changed=5 ignored=1
    h2: ok=8 changed=6 ignored=1
  files:
    h1.log: |
      ["1-x"]
    h2.log: |
      third
      ["1-x"]
