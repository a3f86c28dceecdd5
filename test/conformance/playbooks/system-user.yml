about: "Accounts are added, changed and removed, with groups, passwords, ageing and homes."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
after: |
  grep -E '^(u[0-9]|staff):' /etc/passwd > state.log
  grep '^u[0-9]:' /etc/shadow | cut -d: -f1,2,4- >> state.log
  grep -E 'u[0-9]' /etc/group >> state.log
  find /home/u[0-9] /srv/a /srv/b /srv/u3 -printf '%p %m %U:%G\n' | sort >> state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - user: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {name: u1}
        - {name: u1, group: later, groups: [later]}
      - user: "{{ item }}"
        register: r2
        loop:
        - {name: u1, uid: 2100, groups: [adm], password: $6$salt$first, comment: "Zoë O'Hara $(id)"}
        - {name: u1, uid: 2100, groups: [adm], password: $6$salt$first}
        - {name: u1, groups: "mail,news", append: true, password: $6$salt$other, update_password: on_create}
        - {name: u1, groups: [news, 4], shell: /bin/bash, password_lock: true}
        - {name: u1, password: $6$salt$first, password_lock: true}
        - {name: u1, password_expire_max: 30, password_expire_min: 2, password_expire_warn: 5, password_expire_account_disable: 9, expires: 2000000000}
        - {name: u1, password_expire_max: 30, expires: 2000000000, home: /srv/a/u1}
        - {name: u2, uid: 2200, group: staff, groups: [adm], create_home: false, expires: 2000000000, password: "*", password_lock: true}
        - {name: u2, groups: "", expires: -1, password_lock: false}
        - {name: u3, uid: 2300, home: /srv/b/c/u3, skeleton: /etc/skel}
        - {name: u3, home: /srv/u3, move_home: true}
        - {name: staff, uid: 2400, system: true, create_home: false}
        - {name: u4, uid: 2100}
        - {name: u4, group: nope}
        - {name: u1, groups: [nope]}
        - {name: u5, uid_min: 2500, uid_max: 2600}
        - {name: u5, state: absent, remove: true}
        - {name: u5, state: absent}
      - user: "{{ item }}"
        check_mode: true
        register: r3
        loop:
        - {name: u1, shell: /bin/sh}
        - {name: u1, state: absent}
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
    results.log: |
      {"changed": true, "failed": false}
      {"changed": true, "failed": false}
      {"changed": true, "comment": "Zo\u00eb O'Hara $(id)", "create_home": true, "failed": false, "group": 2100, "groups": "adm", "home": "/home/u1", "name": "u1", "password": "NOT_LOGGING_PASSWORD", "shell": "/bin/sh", "state": "present", "system": false, "uid": 2100}
      {"append": false, "changed": false, "comment": "Zo\u00eb O'Hara $(id)", "failed": false, "group": 2100, "groups": "adm", "home": "/home/u1", "move_home": false, "name": "u1", "password": "NOT_LOGGING_PASSWORD", "shell": "/bin/sh", "state": "present", "uid": 2100}
      {"append": true, "changed": true, "comment": "Zo\u00eb O'Hara $(id)", "failed": false, "group": 2100, "groups": "mail,news", "home": "/home/u1", "move_home": false, "name": "u1", "password": "NOT_LOGGING_PASSWORD", "shell": "/bin/sh", "state": "present", "uid": 2100}
      {"append": false, "changed": true, "comment": "Zo\u00eb O'Hara $(id)", "failed": false, "group": 2100, "groups": "news,4", "home": "/home/u1", "move_home": false, "name": "u1", "shell": "/bin/bash", "state": "present", "uid": 2100}
      {"append": false, "changed": false, "comment": "Zo\u00eb O'Hara $(id)", "failed": false, "group": 2100, "home": "/home/u1", "move_home": false, "name": "u1", "password": "NOT_LOGGING_PASSWORD", "shell": "/bin/bash", "state": "present", "uid": 2100}
      {"append": false, "changed": true, "comment": "Zo\u00eb O'Hara $(id)", "failed": false, "group": 2100, "home": "/home/u1", "move_home": false, "name": "u1", "shell": "/bin/bash", "state": "present", "uid": 2100}
      {"append": false, "changed": true, "comment": "Zo\u00eb O'Hara $(id)", "failed": false, "group": 2100, "home": "/srv/a/u1", "move_home": false, "name": "u1", "shell": "/bin/bash", "state": "present", "uid": 2100}
      {"changed": true, "comment": "", "create_home": false, "failed": false, "group": 50, "groups": "adm", "home": "/home/u2", "name": "u2", "password": "NOT_LOGGING_PASSWORD", "shell": "/bin/sh", "state": "present", "system": false, "uid": 2200}
      {"append": false, "changed": true, "comment": "", "failed": false, "group": 50, "groups": "", "home": "/home/u2", "move_home": false, "name": "u2", "shell": "/bin/sh", "state": "present", "uid": 2200}
      {"changed": true, "comment": "", "create_home": true, "failed": false, "group": 2300, "home": "/srv/b/c/u3", "name": "u3", "shell": "/bin/sh", "state": "present", "stderr": "useradd: warning: the home directory /srv/b/c/u3 already exists.\nuseradd: Not copying any file from skel directory into it.\n", "system": false, "uid": 2300}
      {"append": false, "changed": true, "comment": "", "failed": false, "group": 2300, "home": "/srv/u3", "move_home": true, "name": "u3", "shell": "/bin/sh", "state": "present", "uid": 2300}
      {"changed": true, "comment": "", "create_home": false, "failed": false, "group": 100, "home": "/home/staff", "name": "staff", "shell": "/bin/sh", "state": "present", "stderr": "useradd warning: staff's uid 2400 is greater than SYS_UID_MAX 999\n", "system": true, "uid": 2400}
      {"changed": false, "failed": true, "msg": "useradd: UID 2100 is not unique\n", "name": "u4", "rc": 4}
      {"changed": false, "failed": true, "msg": "Group nope does not exist"}
      {"changed": false, "failed": true, "msg": "Group nope does not exist"}
      {"changed": true, "comment": "", "create_home": true, "failed": false, "group": 2500, "home": "/home/u5", "name": "u5", "shell": "/bin/sh", "state": "present", "system": false, "uid": 2500}
      {"changed": true, "failed": false, "force": false, "name": "u5", "remove": true, "state": "absent", "stderr": "userdel: u5 mail spool (/var/mail/u5) not found\n"}
      {"changed": false, "failed": false, "name": "u5", "state": "absent"}
      {"append": false, "changed": true, "comment": "Zo\u00eb O'Hara $(id)", "failed": false, "group": 2100, "home": "/srv/a/u1", "move_home": false, "name": "u1", "shell": "/bin/bash", "state": "present", "uid": 2100}
      {"changed": true, "failed": false}
    state.log: |
      u1:x:2100:2100:Zoë O'Hara $(id):/srv/a/u1:/bin/bash
      u2:x:2200:50::/home/u2:/bin/sh
      u3:x:2300:2300::/srv/u3:/bin/sh
      staff:x:2400:100::/home/staff:/bin/sh
      u1:!$6$salt$first:2:30:5:9:23148:
      u2:*:0:99999:7:::
      u3:!:0:99999:7:::
      adm:x:4:u1
      news:x:9:u1
      u1:x:2100:
      u3:x:2300:
      /home/u1 755 2100:2100
      /home/u1/.bash_logout 644 2100:2100
      /home/u1/.bashrc 644 2100:2100
      /home/u1/.profile 644 2100:2100
      /home/u2 755 2200:50
      /home/u2/.bash_logout 644 2200:50
      /home/u2/.bashrc 644 2200:50
      /home/u2/.profile 644 2200:50
      /srv/a 755 0:0
      /srv/a/u1 755 2100:2100
      /srv/a/u1/.bash_logout 644 2100:2100
      /srv/a/u1/.bashrc 644 2100:2100
      /srv/a/u1/.profile 644 2100:2100
      /srv/b 755 0:0
      /srv/b/c 755 0:0
      /srv/u3 755 2300:2300
      /srv/u3/.bash_logout 644 2300:2300
      /srv/u3/.bashrc 644 2300:2300
      /srv/u3/.profile 644 2300:2300
