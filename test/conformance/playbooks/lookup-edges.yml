about: "first_found as a function skips the files folder, files keep bytes that are not UTF-8, and merge_variables reads groups."
argv: ["site.yml", "-i", "hosts.yml", "-c", "local"]
files:
  hosts.yml: |
    web: {hosts: {h2: {ports_a: [2]}}}
    db: {hosts: {h1: {ports_b: [1], ports_a: [3]}}}
  files/both: ""
  files/inner: ""
  both: ""
  site.yml: |
    - hosts: h1
      gather_facts: false
      tasks:
      - raw: printf '\351x' > {{ playbook_dir }}/.latin
      - copy:
          dest: results.log
          content: |
            {{ lookup('first_found', ['inner', 'both']) | relpath(playbook_dir) }}
            {{ q('first_found', ['inner'], skip=true) }}
            {{ lookup('file', '.latin') | b64encode }}
            {{ 'given' | default(lookup('file', 'absent')) }}
            {% for wanted in [['all'], ['web'], ['nobody'], []] %}
            {{ lookup('community.general.merge_variables', '^ports_', groups=wanted) | to_json }}
            {% endfor %}
      - file: {path: .latin, state: absent}
      - {debug: {var: "[1 | first]"}, ignore_errors: true}
      - debug: {msg: "{{ inventory_hostname.encode() }}"}
expect:
  exit: 0
  recap:
    h1: ok=5 changed=3 ignored=1
  files:
    results.log: |
      both
      []
      6Xg=
      given
      [2, 3, 1]
      [2]
      null
      [3, 1]
