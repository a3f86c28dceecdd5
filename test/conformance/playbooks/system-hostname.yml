about: "The name is set through a real systemd-hostnamed, or in the files."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway, with-systemd]
needs: [dbus-daemon]
before: |
  echo old > /etc/hostname; hostname old
  mkdir -p /etc/systemd/system/dbus.socket.d; printf '[Unit]\nDefaultDependencies=no\n' > /etc/systemd/system/dbus.socket.d/lab.conf
  systemctl daemon-reload; systemctl start dbus.socket dbus.service
after: |
  cat /etc/hostname > state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - hostname: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {name: web.example.org}
      - hostname: "{{ item }}"
        register: r2
        loop:
        - {name: web.example.org}
        - {name: web.example.org}
        - {name: other, use: alpine}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines, ansible_facts]
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3
  files:
    results.log: |
      {"changed": true, "diff": {"after": "hostname = web.example.org\n", "before": "hostname = old\n"}, "failed": false, "name": "web.example.org"}
      {"changed": true, "diff": {"after": "hostname = web.example.org\n", "before": "hostname = old\n"}, "failed": false, "name": "web.example.org"}
      {"changed": false, "failed": false, "name": "web.example.org"}
      {"changed": true, "diff": {"after": "hostname = other\n", "before": "hostname = web.example.org\n"}, "failed": false, "name": "other"}
    state.log: |
      other
