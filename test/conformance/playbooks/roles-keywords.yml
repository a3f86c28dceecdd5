about: "Keywords on a role reach its tasks, handlers and dependencies; a skipped role may still run later."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      roles:
      - {role: a, when: false}
      - {role: b, environment: {E: b}, ignore_errors: true, vars: {v: beside}, p: param}
      - {name: a}
      tasks:
      - raw: printf '%s\n' {{ [v, p | d('-'), dv] | to_json | quote }} >> {{ inventory_hostname }}.log
  roles/a/meta/main.yml: |
    {dependencies: [dep]}
  roles/b/meta/main.yml: |
    {dependencies: [{role: dep}, {role: dep, tags: x, vars: {dv: given}}]}
  roles/dep/vars/main.yml: |
    {dv: own, v: dep}
  roles/dep/tasks/main.yml: |
    - shell: echo "dep $E {{ v }} {{ p | d('-') }} {{ dv }}" >> h1.log
  roles/a/tasks/main.yml: |
    - raw: printf '%s\n' {{ ['a', v] | to_json | quote }} >> {{ inventory_hostname }}.log
  roles/b/vars/main.yml: |
    {v: file}
  roles/b/tasks/main.yml: |
    - fail: {}
    - {shell: 'echo "b {{ v }} {{ dv }}" >> h1.log', notify: h}
  roles/b/handlers/main.yml: |
    - {name: h, shell: 'echo "handler $E {{ p }}" >> h1.log'}
expect:
  exit: 0
  recap:
    h1: ok=7 changed=6 skipped=2 ignored=1
  files:
    h1.log: |
      dep b dep param own
      dep b dep param given
      b beside own
      ["a", "dep"]
      ["dep", "-", "own"]
      handler b param
