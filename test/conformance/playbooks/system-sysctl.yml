about: "Settings in a file and in the kernel. Only those of the throwaway's own network can be written."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
needs: [sysctl]
before: |
  mount --bind /proc/sys/net /proc/sys/net; mount -o remount,bind,rw /proc/sys/net
  printf '# note\n\n  net.ipv4.tcp_sack = 1\nnet.ipv4.tcp_fin_timeout = 50\n; more\nnet.ipv4.tcp_fin_timeout = 40\n' > /etc/sysctl.conf
after: |
  (tail -n+1 /etc/sysctl.conf /etc/sysctl.d/new.conf /etc/[abc].conf; cd /proc/sys/net/ipv4; cat ip_forward ip_default_ttl ip_local_port_range tcp_syncookies) > state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - sysctl: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {name: net.ipv4.ip_forward, value: 1}
      - sysctl: "{{ item }}"
        register: r2
        loop:
        - {name: net.ipv4.ip_forward, value: 1}
        - {name: net.ipv4.ip_forward, value: "1", sysctl_set: true}
        - {name: net.ipv4.ip_default_ttl, value: 70, sysctl_set: true, reload: false}
        - {name: net.ipv4.ip_local_port_range, value: "2000  3000", sysctl_set: true, sysctl_file: /etc/sysctl.d/new.conf}
        - {name: net.ipv4.ip_local_port_range, value: "2000  3000", sysctl_set: true, sysctl_file: /etc/sysctl.d/new.conf}
        - {name: net.ipv4.tcp_syncookies, value: false, reload: false}
        - {name: net.ipv4.tcp_syncookies, value: false}
        - {name: net.ipv4.tcp_sack, state: absent}
        - {name: net.ipv4.tcp_sack, state: absent}
        - {name: net.nope, value: 1, sysctl_file: /etc/a.conf}
        - {name: net.nope, value: 1, sysctl_file: /etc/b.conf, sysctl_set: true}
        - {name: net.nope, value: 1, sysctl_file: /etc/c.conf, sysctl_set: true, ignoreerrors: true}
        - {name: net.nope, value: ""}
        - {name: net.nope}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines]
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3 ignored=1
  files:
    results.log: |
      {"changed": true, "failed": false}
      {"changed": true, "failed": false}
      {"changed": false, "failed": false}
      {"changed": true, "failed": false}
      {"changed": true, "failed": false}
      {"changed": false, "failed": false}
      {"changed": true, "failed": false}
      {"changed": true, "failed": false}
      {"changed": true, "failed": false}
      {"changed": false, "failed": false}
      {"changed": false, "failed": true, "msg": "Failed to reload sysctl: sysctl: cannot stat /proc/sys/net/nope: No such file or directory\n"}
      {"changed": false, "failed": true, "msg": "setting net.nope failed: sysctl: cannot stat /proc/sys/net/nope: No such file or directory\n"}
      {"changed": true, "failed": false}
      {"changed": false, "failed": true, "msg": "value cannot be blank"}
      {"changed": false, "failed": true, "msg": "state is present but all of the following are missing: value"}
    state.log: "==> /etc/sysctl.conf <==\n# note\n\nnet.ipv4.tcp_fin_timeout=50\n; more\nnet.ipv4.ip_forward=1\nnet.ipv4.ip_default_ttl=70\nnet.ipv4.tcp_syncookies=0\n\n==> /etc/sysctl.d/new.conf <==\nnet.ipv4.ip_local_port_range=2000  3000\n\n==> /etc/a.conf <==\nnet.nope=1\n\n==> /etc/c.conf <==\nnet.nope=1\n1\n70\n2000\t3000\n0\n"
