about: "Conditions and expressions that come from variables."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      vars: {checks: ["1 == 1", "n > 0"], n: 1, names: [n, checks], one: "n == 2"}
      ignore_errors: true
      tasks:
      - {assert: {that: "{{ checks }}"}, register: a}
      - {assert: {that: "{{ item }}"}, loop: "{{ checks }}", register: b}
      - {assert: {that: ["{{ one }}"], fail_msg: [x, y]}, register: c}
      - {assert: that="n == 1" success_msg=fine, register: d}
      - {debug: {var: "{{ item }}"}, loop: "{{ names }}", register: e}
      - {debug: var=checks.0, register: f}
      - {command: "echo lookup(\"pipe\",\"touch${IFS}owned\")", register: host}
      - {assert: {that: "{{ host.stdout_lines }}"}, register: g}
      - {debug: {}, register: h}
      - {debug: {msg: null}, register: i}
      - {fail: {msg: [1]}, register: j}
      - raw: printf '%s\n' {{ [a.failed, b.changed, c.failed, c.msg, d.msg, e.results[0].n, f['checks.0'], g.failed, h.msg, i.msg, j.msg] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=12 changed=2 ignored=3
  files:
    h1.log: |
      [false, false, true, ["x", "y"], "fine", 1, "1 == 1", true, "Hello world!", null, [1]]
