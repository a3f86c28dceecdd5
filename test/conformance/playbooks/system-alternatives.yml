about: "Alternatives with the real update-alternatives."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
output_has: ['+    "state": "selected"']
after: |
  update-alternatives --query t > state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - alternatives: "{{ item }}"
        check_mode: true
        diff: true
        register: r1
        loop:
        - {name: t, link: /usr/bin/t, path: /bin/true}
      - alternatives: "{{ item }}"
        register: r2
        loop:
        - {name: t, link: /usr/bin/t, path: /bin/true}
        - {name: t, link: /usr/bin/t, path: /bin/true}
        - {name: t, path: /bin/false, priority: 90, state: present, subcommands: [{name: t2, link: /usr/bin/t2, path: /bin/ls}]}
        - {name: t, path: /bin/false, priority: 90, state: present, subcommands: [{name: t2, link: /usr/bin/t2, path: /bin/ls}]}
        - {name: t, path: /bin/false, state: auto}
        - {name: t, path: /bin/false, state: auto}
        - {name: t, path: /bin/true, priority: 10}
        - {name: t, path: /bin/cat, state: present}
        - {name: t, path: /bin/cat, state: absent}
        - {name: t, path: /bin/cat, state: absent}
        - {name: t, path: /bin/nope}
        - {name: u, path: /bin/true}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines, diff]
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3 ignored=1
  files:
    results.log: |
      {"changed": true, "failed": false, "msg": "Install alternative '/bin/true' for 't'. Set alternative '/bin/true' for 't'."}
      {"changed": true, "failed": false, "msg": "Install alternative '/bin/true' for 't'. Set alternative '/bin/true' for 't'."}
      {"changed": false, "failed": false, "msg": ""}
      {"changed": true, "failed": false, "msg": "Install alternative '/bin/false' for 't'."}
      {"changed": false, "failed": false, "msg": ""}
      {"changed": true, "failed": false, "msg": "Set alternative to auto for 't'."}
      {"changed": false, "failed": false, "msg": ""}
      {"changed": true, "failed": false, "msg": "Install alternative '/bin/true' for 't'. Set alternative '/bin/true' for 't'."}
      {"changed": true, "failed": false, "msg": "Install alternative '/bin/cat' for 't'."}
      {"changed": true, "failed": false, "msg": "Remove alternative '/bin/cat' from 't'."}
      {"changed": false, "failed": false, "msg": ""}
      {"changed": false, "failed": true, "msg": "Specified path /bin/nope does not exist"}
      {"changed": false, "failed": true, "msg": "Needed to install the alternative, but unable to do so as we are missing the link"}
    state.log: |
      Name: t
      Link: /usr/bin/t
      Slaves:
       t2 /usr/bin/t2
      Status: manual
      Best: /bin/false
      Value: /bin/true

      Alternative: /bin/false
      Priority: 90
      Slaves:
       t2 /bin/ls

      Alternative: /bin/true
      Priority: 10
      Slaves:
