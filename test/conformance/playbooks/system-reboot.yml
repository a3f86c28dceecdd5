about: "Waits for a new boot over real SSH. A script that drops the connection stands in for shutdown."
argv: ["site.yml", "-i", "/run/hosts"]
lab: [throwaway, with-fleet]
before: |
  install restart /usr/local/bin; /run/fleet/hosts 1 > /run/hosts
  install -o deploy -m 644 /etc/hostname /tmp/boot; rm -f /tmp/ready
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - reboot: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {reboot_command: /usr/local/bin/restart}
      - reboot: "{{ item }}"
        register: r2
        loop:
        - {reboot_command: restart, search_paths: [/usr/local/bin], boot_time_command: cat /tmp/boot, test_command: test -e /tmp/ready}
        - {reboot_command: nope, search_paths: [/opt]}
        - {reboot_command: /bin/true, reboot_timeout: 1}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines, elapsed, start]
        delegate_to: localhost
  restart: |
    #!/bin/sh
    setsid sh -c 'sleep 0.3; kill $(pgrep -u deploy sshd); sleep 0.3; echo new > /tmp/boot; sleep 0.3; touch /tmp/ready' </dev/null >/dev/null 2>&1 &
expect:
  exit: 0
  recap:
    h0: ok=3 changed=3 ignored=1
  files:
    results.log: |
      {"changed": true, "failed": false, "rebooted": true}
      {"changed": true, "failed": false, "rebooted": true}
      {"changed": false, "failed": true, "msg": "Task failed: Unable to find command \"nope\" in search paths: ['/opt']"}
      {"changed": false, "failed": true, "msg": "Timed out waiting for last boot time check (timeout=1)", "rebooted": true}
