about: "File lookups search the role, then the playbook's folder, each first in its files or templates folder."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  files/a.txt: "  play files {{ x }} \n"
  a.txt: "play top\n"
  b.txt: "b\r\nc\r\n"
  files/.hidden.txt: "h"
  files/sub/c.conf: "c"
  vars/os.yml: "x: 1\n"
  templates/t.j2: |
    {{ template_path }} {{ x }} {{ y | default(0) }}
    {% if true %}
    {% include "part.j2" %}
    {% endif %}
  templates/part.j2: "part\n"
  templates/list.j2: "{{ [x] }}\n"
  templates/other.j2: "[[ x ]] {{ x }}\n"
  roles/r/files/a.txt: "role files\n"
  roles/r/tasks/b.txt: "role tasks\n"
  roles/r/templates/t.j2: "role {{ x }} {% include \"part.j2\" %}\n"
  roles/r/vars/os.yml: "z: role\n"
  roles/r/tasks/main.yml: |
    - copy:
        dest: role.log
        content: "{{ q('file', 'a.txt', 'b.txt') }} {{ lookup('template', 't.j2') }} {{ q('fileglob', '*.txt') | map('relpath', playbook_dir) }}"
    - include_vars: "{{ item }}"
      with_first_found: ["{{ nope }}.yml", os.yml]
    - template: {src: "{{ item }}", dest: found.log}
      with_first_found: [{files: [none.j2, t.j2]}]
    - raw: echo {{ z }} >> role.log
  site.yml: |
    - hosts: h1
      gather_facts: false
      ignore_errors: true
      vars:
        x: 1
      tasks:
      - copy:
          dest: results.log
          content: |
            {{ (lookup('file', 'a.txt')) | to_json }}
            {{ (lookup('file', 'a.txt', lstrip=true, rstrip=false)) | to_json }}
            {{ (lookup('file', 'a.txt', 'b.txt')) | to_json }}
            {{ (lookup('file', 'files/a.txt')) | to_json }}
            {{ (lookup('file', '{{ playbook_dir }}/a.txt')) | to_json }}
            {{ (lookup('file', 'nope', errors='ignore')) | to_json }}
            {{ (lookup('unvault', 'b.txt')) | to_json }}
            {{ (q('fileglob', '*.txt') | map('relpath', playbook_dir)) | to_json }}
            {{ (q('fileglob', 'sub/*', 'nope/*', 'su*', 'b.t[x]t') | map('relpath', playbook_dir)) | to_json }}
            {{ (lookup('fileglob', '*.none')) | to_json }}
            {{ (q('first_found', ['nope', 'b.txt']) | map('relpath', playbook_dir)) | to_json }}
            {{ (q('first_found', {'files': ['c.conf', 'os.yml'], 'paths': ['vars', 'sub']}) | map('relpath', playbook_dir)) | to_json }}
            {{ (q('first_found', files=['os.yml'], paths=['vars']) | map('relpath', playbook_dir)) | to_json }}
            {{ (q('first_found', 'os.yml', paths=['vars'], skip=true) | map('relpath', playbook_dir)) | to_json }}
            {{ (lookup('first_found', 'nope', skip=true)) | to_json }}
            {{ (lookup('template', 't.j2')) | to_json }}
            {{ (lookup('template', 't.j2', template_vars={'y': 5}, trim_blocks=false)) | to_json }}
            {{ (lookup('template', 'list.j2')) | to_json }}
            {{ (lookup('template', 'other.j2', variable_start_string='[[', variable_end_string=']]')) | to_json }}
      - include_role: {name: r}
      - debug: {msg: "{{ lookup('file', 'nope') }}"}
      - debug: {msg: "{{ lookup('file', 'sub') }}"}
      - debug: {msg: "{{ lookup('template', 'nope') }}"}
      - debug: {msg: "{{ lookup('first_found', 'nope') }}"}
expect:
  exit: 0
  recap:
    h1: ok=10 changed=4 ignored=4
  files:
    found.log: |
      role 1 part
    results.log: |
      "  play files {{ x }}"
      "play files {{ x }} \n"
      "  play files {{ x }},b\r\nc"
      "  play files {{ x }}"
      "play top"
      null
      "b\r\nc\r\n"
      ["files/a.txt"]
      ["files/sub/c.conf", "b.txt"]
      []
      ["b.txt"]
      ["vars/os.yml"]
      ["vars/os.yml"]
      ["vars/os.yml"]
      []
      "t.j2 1 0\npart\n"
      "t.j2 1 5\n\npart\n"
      [1]
      "1 {{ x }}\n"
    role.log: |
      ['role files', 'role tasks'] role 1 part
       ['roles/r/files/a.txt']role
