about: "Rules and defaults of a real ufw, in the throwaway's own network."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
needs: [ufw]
before: |
  sed -i /^IPT_/d /etc/default/ufw; echo IPT_MODULES= >> /etc/default/ufw
after: |
  grep -h '^### tuple' /etc/ufw/user*.rules > state.log; grep -h -e ^DEFAULT_ -e ^LOGLEVEL /etc/default/ufw /etc/ufw/ufw.conf >> state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - ufw: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {rule: allow, port: 22, proto: tcp}
      - ufw: "{{ item }}"
        register: r2
        loop:
        - {rule: allow, port: 22, proto: tcp}
        - {rule: allow, port: 22, proto: tcp}
        - {rule: deny, src: 10.0.0.0/8, from_port: 53, direction: in, interface: eth9, log: true, comment: no dns, insert: 1}
        - {rule: limit, name: OpenSSH, insert: 0, insert_relative_to: last-ipv4}
        - {rule: allow, route: true, interface_in: a, interface_out: b}
        - {rule: allow, port: 22, proto: tcp, delete: true}
        - {default: deny, direction: outgoing}
        - {default: deny, direction: outgoing}
        - {logging: "off"}
        - {state: disabled}
        - {state: enabled, default: reject}
        - {state: enabled}
        - {default: allow, direction: outgoing}
        - {logging: medium}
        - {logging: medium}
        - {rule: allow, port: nonsense}
      - ufw: "{{ item }}"
        check_mode: true
        register: r3
        loop:
        - {rule: allow, route: true, interface_in: a, interface_out: b}
        - {rule: allow, port: 9, delete: true}
        - {state: enabled}
        - {default: allow}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results + r3.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) | regex_replace('(Status: active)[^"]*', 'active') }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines, commands]
expect:
  exit: 0
  recap:
    h1: ok=4 changed=4 ignored=1
  files:
    results.log: |
      {"changed": true, "failed": false}
      {"changed": true, "failed": false, "msg": "Status: inactive"}
      {"changed": false, "failed": false, "msg": "Status: inactive"}
      {"changed": true, "failed": false, "msg": "Status: inactive"}
      {"changed": true, "failed": false, "msg": "Status: inactive"}
      {"changed": true, "failed": false, "msg": "Status: inactive"}
      {"changed": true, "failed": false, "msg": "Status: inactive"}
      {"changed": false, "failed": false, "msg": "Status: inactive"}
      {"changed": false, "failed": false, "msg": "Status: inactive"}
      {"changed": true, "failed": false, "msg": "Status: inactive"}
      {"changed": false, "failed": false, "msg": "Status: inactive"}
      {"changed": true, "failed": false, "msg": "active"}
      {"changed": false, "failed": false, "msg": "active"}
      {"changed": true, "failed": false, "msg": "active"}
      {"changed": true, "failed": false, "msg": "active"}
      {"changed": false, "failed": false, "msg": "active"}
      {"changed": false, "failed": true, "msg": "ERROR: Bad port 'nonsense'\n"}
      {"changed": false, "failed": false}
      {"changed": false, "failed": false}
      {"changed": false, "failed": false}
      {"changed": true, "failed": false}
    state.log: |
      ### tuple ### deny_log any any 0.0.0.0/0 53 10.0.0.0/8 in_eth9 comment=6e6f20646e73
      ### tuple ### limit tcp 22 0.0.0.0/0 any 0.0.0.0/0 OpenSSH - in
      ### tuple ### route:allow any any 0.0.0.0/0 any 0.0.0.0/0 in_a!out_b
      ### tuple ### limit tcp 22 ::/0 any ::/0 OpenSSH - in
      ### tuple ### route:allow any any ::/0 any ::/0 in_a!out_b
      DEFAULT_INPUT_POLICY="REJECT"
      DEFAULT_OUTPUT_POLICY="ACCEPT"
      DEFAULT_FORWARD_POLICY="DROP"
      DEFAULT_APPLICATION_POLICY="SKIP"
      LOGLEVEL=medium
