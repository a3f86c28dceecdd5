about: "A System V init script, by both service and sysvinit."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
before: |
  for name in a b; do sed "s/NAME/$name/g; s|LOG|$PWD/calls.log|" script > /etc/init.d/$name; chmod +x /etc/init.d/$name; done
after: |
  ls /etc/rc[2-5].d/???[ab] > state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - service: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {name: a, state: started, use: service}
      - service: "{{ item }}"
        register: r2
        loop:
        - {name: a, state: started, enabled: true, use: service}
        - {name: a, state: started, enabled: true, use: service}
        - {name: a, state: restarted, use: service, arguments: "x 'y z'"}
        - {name: a, state: reloaded, use: service}
        - {name: a, state: stopped, enabled: false, use: service}
        - {name: zz, state: started, use: service}
        - {name: ssh, state: started}
      - sysvinit: "{{ item }}"
        register: r3
        loop:
        - {name: b, state: started, enabled: true}
        - {name: b, state: started, enabled: true}
        - {name: b, state: restarted, sleep: 0}
        - {name: b, state: reloaded}
        - {name: b, state: stopped, enabled: false, runlevels: [2, 3]}
        - {name: zz, state: started}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results + r3.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines]
  script: |
    #!/bin/sh
    ### BEGIN INIT INFO
    # Provides: NAME
    # Required-Start:
    # Required-Stop:
    # Default-Start: 2 3 4 5
    # Default-Stop: 0 1 6
    ### END INIT INFO
    [ "$1" = status ] || echo "NAME $# $*" >> LOG
    case $1 in start|restart) touch /run/NAME;; stop) rm /run/NAME;; status) [ -e /run/NAME ] || exit 3;; *) echo no >&2; exit 2;; esac
expect:
  exit: 0
  recap:
    h1: ok=4 changed=4 ignored=2
  files:
    calls.log: |
      a 1 start
      a 4 stop x y z
      a 4 start x y z
      a 1 reload
      a 1 stop
      b 1 start
      b 1 stop
      b 1 start
      b 1 reload
      b 1 stop
    results.log: |
      {"changed": true, "failed": false, "msg": "service state changed"}
      {"changed": true, "enabled": true, "failed": false, "name": "a", "state": "started"}
      {"changed": false, "enabled": true, "failed": false, "name": "a", "state": "started"}
      {"changed": true, "failed": false, "name": "a", "state": "started"}
      {"changed": false, "failed": true, "msg": "no\n"}
      {"changed": true, "enabled": false, "failed": false, "name": "a", "state": "stopped"}
      {"changed": false, "failed": true, "msg": "Could not find the requested service zz: host"}
      {"changed": false, "failed": true, "msg": "Service is in unknown state", "status": {}}
      {"changed": true, "failed": false, "name": "b", "status": {"enabled": {"changed": true, "rc": 0, "stderr": "", "stdout": ""}, "started": {"changed": true, "rc": 0, "stderr": "", "stdout": ""}}}
      {"changed": false, "failed": false, "name": "b", "status": {"enabled": {"changed": false, "rc": null, "stderr": null, "stdout": null}, "started": {"changed": false, "rc": null, "stderr": null, "stdout": null}}}
      {"changed": true, "failed": false, "name": "b", "status": {"enabled": {"changed": false, "rc": null, "stderr": null, "stdout": null}, "restarted": {"changed": true, "rc": 0, "stderr": "", "stdout": ""}}}
      {"changed": false, "failed": true, "msg": "Failed to reload service: b", "rc": 2, "stderr": "no\n", "stdout": ""}
      {"changed": true, "failed": false, "name": "b", "status": {"enabled": {"changed": true, "rc": 0, "runlevels": ["2", "3"], "stderr": "Failed to disable unit, unit b.service does not exist.\n", "stdout": ""}, "stopped": {"changed": true, "rc": 0, "stderr": "", "stdout": ""}}}
      {"changed": false, "failed": true, "msg": "Could not find the requested service zz: "}
    state.log: |
      /etc/rc2.d/K01a
      /etc/rc2.d/K01b
      /etc/rc3.d/K01a
      /etc/rc3.d/K01b
      /etc/rc4.d/K01a
      /etc/rc4.d/S01b
      /etc/rc5.d/K01a
      /etc/rc5.d/S01b
