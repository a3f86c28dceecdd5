about: "Groups are added, renumbered and removed, with the failures of the real tools."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
after: |
  grep '^g[0-9]' /etc/group > group.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - group: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {name: g1}
      - group: "{{ item }}"
        register: r2
        loop:
        - {name: g1, gid: 2000}
        - {name: g1}
        - {name: g2, gid: 2000}
        - {name: g2, gid: 2000, non_unique: true}
        - {name: g2, gid: 2002}
        - {name: g3, gid_min: 3000, gid_max: 3100}
        - {name: g4, system: true, gid: 777}
        - {name: g4, state: absent}
        - {name: g4, state: absent}
        - {name: daemon, state: absent}
        - {name: g5, non_unique: true}
      - group: "{{ item }}"
        check_mode: true
        register: r3
        loop:
        - {name: g1, gid: 2001}
        - {name: g1, state: absent}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results + r3.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines]
expect:
  exit: 0
  recap:
    h1: ok=4 changed=4 ignored=1
  files:
    group.log: |
      g1:x:2000:
      g2:x:2002:
      g3:x:3000:
    results.log: |
      {"changed": true, "failed": false}
      {"changed": true, "failed": false, "gid": 2000, "name": "g1", "state": "present", "system": false}
      {"changed": false, "failed": false, "gid": 2000, "name": "g1", "state": "present", "system": false}
      {"changed": false, "failed": true, "msg": "groupadd: GID '2000' already exists\n", "name": "g2"}
      {"changed": true, "failed": false, "gid": 2000, "name": "g2", "state": "present", "system": false}
      {"changed": true, "failed": false, "gid": 2002, "name": "g2", "state": "present", "system": false}
      {"changed": true, "failed": false, "gid": 3000, "name": "g3", "state": "present", "system": false}
      {"changed": true, "failed": false, "gid": 777, "name": "g4", "state": "present", "system": true}
      {"changed": true, "failed": false, "name": "g4", "state": "absent"}
      {"changed": false, "failed": false, "name": "g4", "state": "absent"}
      {"changed": false, "failed": true, "msg": "groupdel: cannot remove the primary group of user 'daemon'\n", "name": "daemon"}
      {"changed": false, "failed": true, "msg": "non_unique is True but all of the following are missing: gid"}
      {"changed": true, "failed": false, "gid": 2000, "name": "g1", "state": "present", "system": false}
      {"changed": true, "failed": false}
