about: "add_host and group_by change later plays, and report a change only once."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {add_host: {name: "{{ item }}", groups: "new, more", v: "{{ item }}!", ansible_connection: local}, loop: [n1, "n2:2200"], register: a}
      - {add_host: {name: n1, groups: [new], v: "n1!"}, register: b}
      - {group_by: {key: "by_{{ inventory_hostname }}", parents: [top]}, register: c}
      - {group_by: {key: "by_{{ inventory_hostname }}", parents: [top]}, register: d}
      - raw: printf '%s\n' {{ [a.changed | d('-'), b.changed | d('-'), c.changed, d.changed, group_names, groups.new, groups.top | sort, g | d('-')] | to_json | quote }} >> {{ inventory_hostname }}.log
    - hosts: new
      gather_facts: false
      tasks:
      - raw: printf '%s\n' {{ [v, group_names, ansible_port | d('-'), g | d('-')] | to_json | quote }} >> {{ inventory_hostname }}.log
  group_vars/top.yml: |
    g: top
  group_vars/more.yml: |
    g: more
expect:
  exit: 0
  recap:
    h1: ok=5 changed=3
    h2: ok=3 changed=2
    n1: ok=1 changed=1
    n2: ok=1 changed=1
  files:
    h1.log: |
      [true, false, true, false, ["by_h1", "top"], ["n1", "n2"], ["h1", "h2"], "top"]
    h2.log: |
      ["-", "-", true, false, ["by_h2", "top"], ["n1", "n2"], ["h1", "h2"], "top"]
    n1.log: |
      ["n1!", ["more", "new"], "-", "more"]
    n2.log: |
      ["n2:2200!", ["more", "new"], 2200, "more"]
