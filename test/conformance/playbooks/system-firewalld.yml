about: "The stored settings of a real firewalld that is not running."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
needs: [firewall-offline-cmd]
after: |
  grep -rv -e '<description' -e '<?xml' -e '<forward' /etc/firewalld/zones --include='*.xml' | sort > state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - firewalld: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {service: http, state: enabled, permanent: true, offline: true}
      - firewalld: "{{ item }}"
        register: r2
        loop:
        - {service: http, state: enabled, permanent: true, offline: true}
        - {service: http, state: enabled, permanent: true, offline: true}
        - {port: 80-90/tcp, zone: dmz, state: enabled, permanent: true, offline: true}
        - {service: ssh, zone: dmz, state: disabled, permanent: true, offline: true}
        - {source: 10.0.0.0/8, zone: dmz, state: enabled, permanent: true, offline: true}
        - {masquerade: true, zone: dmz, state: enabled, permanent: true, offline: true}
        - {zone: mine, state: present, permanent: true, offline: true}
        - {zone: mine, target: DROP, state: present, permanent: true, offline: true}
        - {port: "80", state: enabled, permanent: true, offline: true}
        - {service: http, state: enabled, immediate: true}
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
      {"changed": true, "failed": false, "msg": "Permanent operation, Changed service http to enabled, (offline operation: only on-disk configs were altered)"}
      {"changed": false, "failed": false, "msg": "Permanent operation, (offline operation: only on-disk configs were altered)"}
      {"changed": true, "failed": false, "msg": "Permanent operation, Changed port 80-90/tcp to enabled, (offline operation: only on-disk configs were altered)"}
      {"changed": true, "failed": false, "msg": "Permanent operation, Changed service ssh to disabled, (offline operation: only on-disk configs were altered)"}
      {"changed": true, "failed": false, "msg": "Permanent operation, Added 10.0.0.0/8 to zone dmz, (offline operation: only on-disk configs were altered)"}
      {"changed": true, "failed": false, "msg": "Permanent operation, Added masquerade to zone dmz, (offline operation: only on-disk configs were altered)"}
      {"changed": true, "failed": false, "msg": "Permanent operation, Added zone mine, Changed zone mine to present, (offline operation: only on-disk configs were altered)"}
      {"changed": true, "failed": false, "msg": "Permanent operation, Set zone mine target to DROP, (offline operation: only on-disk configs were altered)"}
      {"changed": false, "failed": true, "msg": "improper port format (missing protocol?)"}
      {"changed": false, "failed": true, "msg": "firewall is not currently running, unable to perform immediate actions without a running firewall daemon"}
    state.log: |
      /etc/firewalld/zones/dmz.xml:  <masquerade/>
      /etc/firewalld/zones/dmz.xml:  <port port="80-90" protocol="tcp"/>
      /etc/firewalld/zones/dmz.xml:  <short>DMZ</short>
      /etc/firewalld/zones/dmz.xml:  <source address="10.0.0.0/8"/>
      /etc/firewalld/zones/dmz.xml:</zone>
      /etc/firewalld/zones/dmz.xml:<zone>
      /etc/firewalld/zones/mine.xml:</zone>
      /etc/firewalld/zones/mine.xml:<zone target="DROP">
      /etc/firewalld/zones/public.xml:  <service name="dhcpv6-client"/>
      /etc/firewalld/zones/public.xml:  <service name="http"/>
      /etc/firewalld/zones/public.xml:  <service name="ssh"/>
      /etc/firewalld/zones/public.xml:  <short>Public</short>
      /etc/firewalld/zones/public.xml:</zone>
      /etc/firewalld/zones/public.xml:<zone>
