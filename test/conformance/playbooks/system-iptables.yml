about: "Rules, chains and policies in the throwaway's own network."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
needs: [iptables]
after: |
  (iptables -S; iptables -t nat -S; ip6tables -S) > state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - iptables: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {chain: INPUT, jump: ACCEPT}
      - iptables: "{{ item }}"
        register: r2
        loop:
        - {chain: INPUT, protocol: tcp, destination_port: 22, ctstate: [NEW], syn: match, jump: ACCEPT, comment: ssh in}
        - {chain: INPUT, protocol: tcp, destination_port: 22, ctstate: [NEW], syn: match, jump: ACCEPT, comment: ssh in}
        - {chain: INPUT, source: "! 10.0.0.0/8", in_interface: eth9, jump: DROP, action: insert, rule_num: 1}
        - {chain: INPUT, protocol: tcp, destination_ports: [80, "90:99"], src_range: 10.0.0.1-10.0.0.9, reject_with: tcp-reset}
        - {chain: INPUT, protocol: tcp, tcp_flags: {flags: [ALL], flags_set: [ACK, RST]}, limit: 2/second, limit_burst: 3, jump: DROP}
        - {chain: INPUT, protocol: icmp, icmp_type: echo-request, jump: ACCEPT, wait: 2}
        - {chain: OUTPUT, uid_owner: "! 5", gid_owner: 6, out_interface: eth9, jump: DROP}
        - {chain: PREROUTING, table: nat, protocol: tcp, match: [tcp], destination_port: 80, jump: REDIRECT, to_ports: 8080}
        - {chain: MINE, chain_management: true}
        - {chain: MINE, chain_management: true}
        - {chain: MORE, chain_management: true, ip_version: both}
        - {chain: MORE, jump: RETURN, ip_version: both}
        - {chain: MORE, jump: RETURN, state: absent}
        - {chain: MORE, jump: RETURN, state: absent}
        - {chain: MINE, chain_management: true, state: absent}
        - {chain: FORWARD, policy: DROP}
        - {chain: FORWARD, policy: DROP}
        - {chain: MORE, flush: true, ip_version: ipv6}
        - {chain: INPUT, log_prefix: x, jump: DROP}
        - {jump: DROP}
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
      {"chain": "INPUT", "chain_management": false, "changed": true, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "-j ACCEPT", "state": "present", "table": "filter", "wait": null}
      {"chain": "INPUT", "chain_management": false, "changed": true, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "-p tcp -j ACCEPT --destination-port 22 --syn -m conntrack --ctstate NEW -m comment --comment ssh in", "state": "present", "table": "filter", "wait": null}
      {"chain": "INPUT", "chain_management": false, "changed": false, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "-p tcp -j ACCEPT --destination-port 22 --syn -m conntrack --ctstate NEW -m comment --comment ssh in", "state": "present", "table": "filter", "wait": null}
      {"chain": "INPUT", "chain_management": false, "changed": true, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "! -s  10.0.0.0/8 -j DROP -i eth9", "state": "present", "table": "filter", "wait": null}
      {"chain": "INPUT", "chain_management": false, "changed": true, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "-p tcp -m multiport --dports 80,90:99 -m iprange --src-range 10.0.0.1-10.0.0.9 -j REJECT --reject-with tcp-reset", "state": "present", "table": "filter", "wait": null}
      {"chain": "INPUT", "chain_management": false, "changed": true, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "-p tcp --tcp-flags ALL ACK,RST -j DROP -m limit --limit 2/second --limit-burst 3", "state": "present", "table": "filter", "wait": null}
      {"chain": "INPUT", "chain_management": false, "changed": true, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "-p icmp -j ACCEPT --icmp-type echo-request", "state": "present", "table": "filter", "wait": "2"}
      {"chain": "OUTPUT", "chain_management": false, "changed": true, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "-j DROP -o eth9 -m owner ! --uid-owner  5 -m owner --gid-owner 6", "state": "present", "table": "filter", "wait": null}
      {"chain": "PREROUTING", "chain_management": false, "changed": true, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "-p tcp -m tcp -j REDIRECT --destination-port 80 --to-ports 8080", "state": "present", "table": "nat", "wait": null}
      {"chain": "MINE", "chain_management": true, "changed": true, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "", "state": "present", "table": "filter", "wait": null}
      {"chain": "MINE", "chain_management": true, "changed": false, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "", "state": "present", "table": "filter", "wait": null}
      {"chain": "MORE", "chain_management": true, "changed": true, "failed": false, "flush": false, "ip_version": "both", "rule": "", "state": "present", "table": "filter", "wait": null}
      {"chain": "MORE", "chain_management": false, "changed": true, "failed": false, "flush": false, "ip_version": "both", "rule": "-j RETURN", "state": "present", "table": "filter", "wait": null}
      {"chain": "MORE", "chain_management": false, "changed": true, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "-j RETURN", "state": "absent", "table": "filter", "wait": null}
      {"chain": "MORE", "chain_management": false, "changed": false, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "-j RETURN", "state": "absent", "table": "filter", "wait": null}
      {"chain": "MINE", "chain_management": true, "changed": true, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "", "state": "absent", "table": "filter", "wait": null}
      {"chain": "FORWARD", "chain_management": false, "changed": true, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "", "state": "present", "table": "filter", "wait": null}
      {"chain": "FORWARD", "chain_management": false, "changed": false, "failed": false, "flush": false, "ip_version": "ipv4", "rule": "", "state": "present", "table": "filter", "wait": null}
      {"chain": "MORE", "chain_management": false, "changed": true, "failed": false, "flush": true, "ip_version": "ipv6", "rule": "", "state": "present", "table": "filter", "wait": null}
      {"changed": false, "failed": true, "msg": "Logging options can only be used with the LOG jump target."}
      {"changed": false, "failed": true, "msg": "flush is False but all of the following are missing: chain"}
    state.log: |
      -P INPUT ACCEPT
      -P FORWARD DROP
      -P OUTPUT ACCEPT
      -N MORE
      -A INPUT ! -s 10.0.0.0/8 -i eth9 -j DROP
      -A INPUT -p tcp -m tcp --dport 22 --tcp-flags FIN,SYN,RST,ACK SYN -m conntrack --ctstate NEW -m comment --comment "ssh in" -j ACCEPT
      -A INPUT -p tcp -m multiport --dports 80,90:99 -m iprange --src-range 10.0.0.1-10.0.0.9 -j REJECT --reject-with tcp-reset
      -A INPUT -p tcp -m tcp --tcp-flags FIN,SYN,RST,PSH,ACK,URG RST,ACK -m limit --limit 2/sec --limit-burst 3 -j DROP
      -A INPUT -p icmp -m icmp --icmp-type 8 -j ACCEPT
      -A OUTPUT -o eth9 -m owner ! --uid-owner 5 -m owner --gid-owner 6 -j DROP
      -P PREROUTING ACCEPT
      -P INPUT ACCEPT
      -P OUTPUT ACCEPT
      -P POSTROUTING ACCEPT
      -A PREROUTING -p tcp -m tcp --dport 80 -j REDIRECT --to-ports 8080
      -P INPUT ACCEPT
      -P FORWARD ACCEPT
      -P OUTPUT ACCEPT
      -N MORE
