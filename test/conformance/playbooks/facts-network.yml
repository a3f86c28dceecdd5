about: "Interfaces, addresses and routes of a real network namespace, and the subsets and filters that choose facts."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
needs: [ip]
before: |
  hostname web; printf '127.0.0.1 localhost\n127.0.1.1\tweb.example.org web # me\n' > /etc/hosts
  rm /etc/resolv.conf; printf 'nameserver 127.0.0.53\nsearch a.test b.test\noptions ndots:2 rotate\n' > /etc/resolv.conf
  ip link add br-0 address 02:00:00:00:00:01 type bridge
  ip link add veth0 address 02:00:00:00:00:02 type veth peer name veth1 address 02:00:00:00:00:03
  for link in br-0 veth0 veth1; do ip link set $link addrgenmode none; done
  ip link set veth0 master br-0 up; ip link set veth1 up; ip link set br-0 up
  ip addr add 192.0.2.9/25 brd + dev br-0; ip addr add 198.51.100.1/24 dev br-0 label br-0:x
  ip addr add 2001:db8::9/64 dev br-0 nodad
  ip route add default via 192.0.2.1; ip route add default via 2001:db8::1
  rm -f /usr/sbin/ethtool; mkdir '/mnt/a b'; mount -t tmpfs -o size=1m,nr_inodes=10 /dev/fake '/mnt/a b'
  mkdir '/mnt/a b/c' /mnt/c; mount --bind '/mnt/a b/c' /mnt/c
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - setup: "{{ item }}"
        register: r1
        loop:
        - {gather_subset: ['!all', '!min', default_ipv4], filter: [lo, 'br*', 'veth*', 'default_*', all_ipv6_addresses]}
        - {gather_subset: ['!all', '!env'], filter: [env, 'ansible_user_*', fqdn, domain, hostname, dns, local], fact_path: facts.d}
        - {gather_subset: [virtual], filter: [system, interfaces, pkg_mgr, service_mgr]}
        - {gather_subset: ['!all', '!min', mounts], filter: [mounts]}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) | regex_replace('[{]"block_available[^}]*"mount": "/(?!mnt)[^}]*[}](, )?', '') }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines]
  facts.d/bad.fact: |
    not a fact
  facts.d/ini.fact: |
    [DEFAULT]
    a = 1
    [s]
    B: 2
expect:
  exit: 0
  recap:
    h1: ok=2 changed=1
  files:
    results.log: |
      {"ansible_facts": {"ansible_all_ipv6_addresses": ["2001:db8::9"], "ansible_br_0": {"active": true, "device": "br-0", "id": "8000.020000000001", "interfaces": ["veth0"], "ipv4": {"address": "192.0.2.9", "broadcast": "192.0.2.127", "netmask": "255.255.255.128", "network": "192.0.2.0", "prefix": "25"}, "ipv6": [{"address": "2001:db8::9", "prefix": "64", "scope": "global"}], "macaddress": "02:00:00:00:00:01", "mtu": 1500, "promisc": false, "speed": 10000, "stp": false, "type": "bridge"}, "ansible_br_0_x": {"ipv4": {"address": "198.51.100.1", "broadcast": "", "netmask": "255.255.255.0", "network": "198.51.100.0", "prefix": "24"}}, "ansible_default_ipv4": {"address": "192.0.2.9", "alias": "br-0", "broadcast": "192.0.2.127", "gateway": "192.0.2.1", "interface": "br-0", "macaddress": "02:00:00:00:00:01", "mtu": 1500, "netmask": "255.255.255.128", "network": "192.0.2.0", "prefix": "25", "type": "bridge"}, "ansible_default_ipv6": {"address": "2001:db8::9", "gateway": "2001:db8::1", "interface": "br-0", "macaddress": "02:00:00:00:00:01", "mtu": 1500, "prefix": "64", "scope": "global", "type": "bridge"}, "ansible_lo": {"active": true, "device": "lo", "ipv4": {"address": "127.0.0.1", "broadcast": "", "netmask": "255.0.0.0", "network": "127.0.0.0", "prefix": "8"}, "ipv6": [{"address": "::1", "prefix": "128", "scope": "host"}], "mtu": 65536, "promisc": false, "type": "loopback"}, "ansible_veth0": {"active": true, "device": "veth0", "macaddress": "02:00:00:00:00:02", "mtu": 1500, "promisc": true, "speed": 10000, "type": "ether"}, "ansible_veth1": {"active": true, "device": "veth1", "macaddress": "02:00:00:00:00:03", "mtu": 1500, "promisc": false, "speed": 10000, "type": "ether"}}, "changed": false, "failed": false}
      {"ansible_facts": {"ansible_dns": {"nameservers": ["127.0.0.53"], "options": {"ndots": "2", "rotate": true}, "search": ["a.test", "b.test"]}, "ansible_domain": "example.org", "ansible_fqdn": "web.example.org", "ansible_hostname": "web", "ansible_local": {"bad": "error loading facts as JSON or ini - please check content: facts.d/bad.fact", "ini": {"s": {"a": "1", "b": "2"}}}, "ansible_user_dir": "/root", "ansible_user_gecos": "root", "ansible_user_gid": 0, "ansible_user_id": "root", "ansible_user_shell": "/bin/bash", "ansible_user_uid": 0}, "changed": false, "failed": false}
      {"ansible_facts": {"ansible_pkg_mgr": "apt", "ansible_service_mgr": "systemd", "ansible_system": "Linux"}, "changed": false, "failed": false}
      {"ansible_facts": {"ansible_mounts": [{"block_available": 256, "block_size": 4096, "block_total": 256, "block_used": 0, "device": "/dev/fake", "dump": 0, "fstype": "tmpfs", "inode_available": 8, "inode_total": 10, "inode_used": 2, "mount": "/mnt/a b", "options": "rw,relatime,size=1024k,nr_inodes=10", "passno": 0, "size_available": 1048576, "size_total": 1048576, "uuid": "N/A"}, {"block_available": 256, "block_size": 4096, "block_total": 256, "block_used": 0, "device": "/dev/fake", "dump": 0, "fstype": "tmpfs", "inode_available": 8, "inode_total": 10, "inode_used": 2, "mount": "/mnt/c", "options": "rw,relatime,size=1024k,nr_inodes=10,bind", "passno": 0, "size_available": 1048576, "size_total": 1048576, "uuid": "N/A"}]}, "changed": false, "failed": false}
