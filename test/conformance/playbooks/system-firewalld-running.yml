about: "A real firewalld, running in the throwaway's own network."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
needs: [firewalld, dbus-daemon]
before: |
  mkdir -p /run/dbus; dbus-daemon --system --fork
  firewalld --nopid
  for try in $(seq 100); do firewall-cmd -q --state && break; sleep 0.1; done
after: |
  (firewall-cmd --list-all; firewall-cmd --zone dmz --list-interfaces; grep -e service /etc/firewalld/zones/public.xml) > state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - firewalld: "{{ item }}"
        register: r1
        loop:
        - {service: http, state: enabled}
        - {service: http, state: enabled, permanent: true, immediate: true}
        - {service: http, state: enabled, permanent: true, immediate: true}
        - {rich_rule: 'rule service name="ftp" accept', state: enabled, permanent: true}
        - {interface: eth9, zone: dmz, state: enabled}
        - {port_forward: [{port: 80, proto: tcp, toport: 8080}], state: enabled}
        - {service: ssh, state: disabled}
        - {zone: mine, state: present}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines]
expect:
  exit: 0
  recap:
    h1: ok=2 changed=2 ignored=1
  files:
    results.log: |
      {"changed": true, "failed": false, "msg": "Non-permanent operation, Changed service http to enabled"}
      {"changed": true, "failed": false, "msg": "Permanent and Non-Permanent(immediate) operation, Changed service http to enabled"}
      {"changed": false, "failed": false, "msg": "Permanent and Non-Permanent(immediate) operation"}
      {"changed": true, "failed": false, "msg": "Permanent operation, Changed rich_rule rule service name=\"ftp\" accept to enabled"}
      {"changed": true, "failed": false, "msg": "Non-permanent operation, Changed eth9 to zone dmz"}
      {"changed": true, "failed": false, "msg": "Non-permanent operation, Changed port_forward port=80:proto=tcp:toport=8080:toaddr= to enabled"}
      {"changed": true, "failed": false, "msg": "Non-permanent operation, Changed service ssh to disabled"}
      {"changed": false, "failed": true, "msg": "Zone operations must be permanent. Make sure you didn't set the 'permanent' flag to 'false' or the 'immediate' flag to 'true'."}
    state.log: "You're performing an operation over default zone ('public'),\nbut your connections/interfaces are in zone 'dmz' (see --get-active-zones)\nYou most likely need to use --zone=dmz option.\n\npublic\n  target: default\n  icmp-block-inversion: no\n  interfaces: \n  sources: \n  services: dhcpv6-client http\n  ports: \n  protocols: \n  forward: yes\n  masquerade: no\n  forward-ports: \n\tport=80:proto=tcp:toport=8080:toaddr=\n  source-ports: \n  icmp-blocks: \n  rich rules: \neth9\n  <service name=\"ssh\"/>\n  <service name=\"dhcpv6-client\"/>\n  <service name=\"http\"/>\n    <service name=\"ftp\"/>\n"
