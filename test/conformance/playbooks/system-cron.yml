about: "Jobs and variables in a crontab and in /etc/cron.d."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
needs: [crontab]
before: |
  printf '# mine\n* * * * * /bin/old\n' | crontab -
after: |
  (crontab -l; crontab -l -u daemon; cd /etc/cron.d; ls one two; stat -c %a one; cat one) > state.log 2>/dev/null
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - cron: "{{ item }}"
        check_mode: true
        diff: true
        register: r1
        loop:
        - {name: a, job: ls, minute: 5}
      - cron: "{{ item }}"
        register: r2
        loop:
        - {name: a, job: ls, minute: 5}
        - {name: a, job: ls, minute: 5}
        - {name: b, job: "echo 'x' $HOME", special_time: reboot}
        - {name: c, job: ls, hour: "1,2", dom: 3, month: 4, dow: 5, disabled: true}
        - {name: PATH, env: true, value: /bin}
        - {name: MAILTO, env: true, job: me, insertafter: PATH}
        - {name: SHELL, env: true, job: /bin/sh, insertbefore: MAILTO}
        - {name: X, env: true, job: x, insertafter: NOPE}
        - {name: PATH, env: true, value: "/bin:/sbin"}
        - {name: SHELL, env: true, state: absent}
        - {name: b, state: absent}
        - {name: b, state: absent}
        - {name: d, job: ls, user: daemon}
        - {name: e, job: ls, user: daemon, cron_file: one}
        - {name: e, job: ls, user: daemon, cron_file: one}
        - {name: e, job: ls, user: root, cron_file: two, special_time: daily}
        - {name: e, state: absent, cron_file: two}
        - {name: e, job: ls, cron_file: three}
        - {name: e, job: ls, user: root, cron_file: /etc/crontab}
        - {name: f}
        - {name: f, job: ls, minute: 1, special_time: daily}
        - {name: f, job: ls, insertafter: PATH}
        - {name: adopted, job: /bin/old}
      - cron: "{{ item }}"
        diff: true
        register: r3
        loop:
        - {name: a, job: pwd}
        - {name: e, job: pwd, user: daemon, cron_file: one}
        - {name: e, job: pwd, user: daemon, cron_file: one}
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
      {"changed": true, "diff": {"after": "# mine\n* * * * * /bin/old\n#Ansible: a\n5 * * * * ls\n", "after_header": "crontab", "before": "# mine\n* * * * * /bin/old\n", "before_header": "crontab"}, "envs": [], "failed": false, "jobs": ["a"]}
      {"changed": true, "envs": [], "failed": false, "jobs": ["a"]}
      {"changed": false, "envs": [], "failed": false, "jobs": ["a"]}
      {"changed": true, "envs": [], "failed": false, "jobs": ["a", "b"]}
      {"changed": true, "envs": [], "failed": false, "jobs": ["a", "b", "c"]}
      {"changed": true, "envs": ["PATH"], "failed": false, "jobs": ["a", "b", "c"]}
      {"changed": true, "envs": ["PATH", "MAILTO"], "failed": false, "jobs": ["a", "b", "c"]}
      {"changed": true, "envs": ["PATH", "SHELL", "MAILTO"], "failed": false, "jobs": ["a", "b", "c"]}
      {"changed": false, "failed": true, "msg": "Variable named 'NOPE' not found."}
      {"changed": true, "envs": ["PATH", "SHELL", "MAILTO"], "failed": false, "jobs": ["a", "b", "c"]}
      {"changed": true, "envs": ["PATH", "MAILTO"], "failed": false, "jobs": ["a", "b", "c"]}
      {"changed": true, "envs": ["PATH", "MAILTO"], "failed": false, "jobs": ["a", "c"]}
      {"changed": false, "envs": ["PATH", "MAILTO"], "failed": false, "jobs": ["a", "c"]}
      {"changed": true, "envs": [], "failed": false, "jobs": ["d"]}
      {"changed": true, "cron_file": "one", "envs": [], "failed": false, "jobs": ["e"]}
      {"changed": false, "cron_file": "one", "envs": [], "failed": false, "jobs": ["e"]}
      {"changed": true, "cron_file": "two", "envs": [], "failed": false, "jobs": ["e"]}
      {"changed": true, "cron_file": "two", "diff": {}, "failed": false, "state": "absent"}
      {"changed": false, "failed": true, "msg": "To use cron_file=... parameter you must specify user=... as well"}
      {"changed": false, "failed": true, "msg": "Will not manage /etc/crontab via cron_file, see documentation."}
      {"changed": false, "failed": true, "msg": "You must specify 'job' to install a new cron job or variable"}
      {"changed": false, "failed": true, "msg": "You cannot combine special_time with any of the time or day/date parameters."}
      {"changed": false, "failed": true, "msg": "Insertafter and insertbefore parameters are valid only with env=yes"}
      {"changed": true, "envs": ["PATH", "MAILTO"], "failed": false, "jobs": ["adopted", "a", "c"]}
      {"changed": true, "diff": {"after": "PATH=\"/bin:/sbin\"\nMAILTO=\"me\"\n# mine\n#Ansible: adopted\n* * * * * /bin/old\n#Ansible: a\n* * * * * pwd\n#Ansible: c\n#* 1,2 3 4 5 ls\n", "after_header": "crontab", "before": "PATH=\"/bin:/sbin\"\nMAILTO=\"me\"\n# mine\n#Ansible: adopted\n* * * * * /bin/old\n#Ansible: a\n5 * * * * ls\n#Ansible: c\n#* 1,2 3 4 5 ls\n", "before_header": "crontab"}, "envs": ["PATH", "MAILTO"], "failed": false, "jobs": ["adopted", "a", "c"]}
      {"changed": true, "cron_file": "one", "diff": {"after": "#Ansible: e\n* * * * * daemon pwd\n", "after_header": "/etc/cron.d/one", "before": "#Ansible: e\n* * * * * daemon ls\n", "before_header": "/etc/cron.d/one"}, "envs": [], "failed": false, "jobs": ["e"]}
      {"changed": false, "cron_file": "one", "envs": [], "failed": false, "jobs": ["e"]}
    state.log: |
      PATH="/bin:/sbin"
      MAILTO="me"
      # mine
      #Ansible: adopted
      * * * * * /bin/old
      #Ansible: a
      * * * * * pwd
      #Ansible: c
      #* 1,2 3 4 5 ls
      #Ansible: d
      * * * * * ls
      one
      644
      #Ansible: e
      * * * * * daemon pwd
