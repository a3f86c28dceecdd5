about: "Units under a real systemd, by both systemd and service."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway, with-systemd]
before: |
  cp *.service /etc/systemd/system
after: |
  (systemctl is-active a; systemctl is-enabled a) > state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - systemd: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {name: a, state: started, enabled: true}
      - systemd: "{{ item }}"
        register: r2
        loop:
        - {daemon_reload: true}
        - {name: a, state: started, enabled: true, daemon_reload: true}
        - {name: a, state: started, enabled: true}
        - {name: a.service, state: restarted}
        - {name: zz, enabled: false}
        - {name: zz, masked: true}
        - {name: zz, masked: true}
        - {name: zz, state: started}
        - {name: zz, masked: false}
        - {name: b, state: started, daemon_reload: true}
        - {name: b, enabled: true}
        - {name: "b*", state: started}
        - {name: a, masked: true}
      - service: "{{ item }}"
        register: r3
        loop:
        - {name: a, state: reloaded, sleep: 1}
        - {name: a, state: stopped, enabled: false, daemon_reload: true}
        - {name: a, state: stopped, enabled: false}
        - {name: a, state: reloaded}
        - {name: zz, state: stopped}
      - service_facts:
      - copy:
          dest: status.log
          content: |
            {{ r2.results[1:3] | map(attribute='status') | map(attribute='ActiveState') | join(' ') }}
            {{ ['a.service', 'b.service', 'ssh.service', 'ssh', 'getty@.service'] | map('extract', ansible_facts.services) | to_json(sort_keys=true) }}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results + r3.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines, status]
  a.service: |
    [Service]
    ExecStart=/bin/sleep 999
    ExecReload=/bin/true
    [Install]
    WantedBy=multi-user.target
  b.service: |
    [Service]
    Type=oneshot
    ExecStart=/bin/false
expect:
  exit: 0
  recap:
    h1: ok=6 changed=5 ignored=2
  files:
    results.log: |
      {"changed": true, "enabled": true, "failed": false, "name": "a", "state": "started"}
      {"changed": false, "failed": false, "name": null}
      {"changed": true, "enabled": true, "failed": false, "name": "a", "state": "started"}
      {"changed": false, "enabled": true, "failed": false, "name": "a", "state": "started"}
      {"changed": true, "failed": false, "name": "a.service", "state": "started"}
      {"changed": false, "failed": true, "msg": "Could not find the requested service zz: host"}
      {"changed": true, "failed": false, "name": "zz"}
      {"changed": false, "failed": false, "name": "zz"}
      {"changed": false, "failed": true, "msg": "Unable to start service zz: Failed to start zz.service: Unit zz.service is masked.\n"}
      {"changed": true, "failed": false, "name": "zz"}
      {"changed": false, "failed": true, "msg": "Unable to start service b: Job for b.service failed because the control process exited with error code.\nSee \"systemctl status b.service\" and \"journalctl -xeu b.service\" for details.\n"}
      {"changed": false, "enabled": true, "failed": false, "name": "b"}
      {"changed": false, "failed": true, "msg": "This module does not currently support using glob patterns, found '*' in service name: b*"}
      {"changed": false, "failed": true, "msg": "Failed to mask the service (a): Failed to mask unit: File /etc/systemd/system/a.service already exists."}
      {"changed": true, "failed": false, "name": "a", "state": "started"}
      {"changed": true, "enabled": false, "failed": false, "name": "a", "state": "stopped"}
      {"changed": false, "enabled": false, "failed": false, "name": "a", "state": "stopped"}
      {"changed": true, "failed": false, "name": "a", "state": "started"}
      {"changed": false, "failed": true, "msg": "Could not find the requested service zz: host"}
    state.log: |
      active
      disabled
    status.log: |
      inactive active
      [{"name": "a.service", "source": "systemd", "state": "running", "status": "disabled"}, {"name": "b.service", "source": "systemd", "state": "stopped", "status": "failed"}, {"name": "ssh.service", "source": "systemd", "state": "stopped", "status": "enabled"}, {"name": "ssh", "source": "sysv", "state": "stopped"}, {"name": "getty@.service", "source": "systemd", "state": "unknown", "status": "enabled"}]
