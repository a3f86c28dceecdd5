about: "The orders of hosts, and a play whose hosts have all failed earlier."
argv: ["site.yml", "-i", "b,c,a,", "-c", "local", "-f", "1"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      order: sorted
      tasks:
      - raw: echo "{{ inventory_hostname }} sorted" >> order.log
    - hosts: all
      gather_facts: false
      order: reverse_inventory
      tasks:
      - raw: echo "{{ inventory_hostname }} reverse" >> order.log
      - {fail: {}, when: inventory_hostname == 'c'}
    - hosts: c
      gather_facts: false
      tasks:
      - raw: echo "{{ inventory_hostname }} gone" >> order.log
    - hosts: all
      gather_facts: false
      serial: 1
      tasks:
      - raw: echo "{{ inventory_hostname }} {{ ansible_play_batch | join }} {{ ansible_play_hosts_all | join }}" >> order.log
expect:
  exit: 2
  recap:
    a: ok=3 changed=3 skipped=1
    b: ok=3 changed=3 skipped=1
    c: ok=2 changed=2 failed=1
  files:
    order.log: |
      a sorted
      b sorted
      c sorted
      a reverse
      c reverse
      b reverse
      b b bca
      a a bca
