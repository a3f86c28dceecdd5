about: "Failed hosts, end_host and max_fail_percentage across batches, and serial forms."
argv: ["site.yml", "-i", "a,b,c,d,e,f,", "-c", "local", "-f", "1"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      serial: [1, 2]
      tasks:
      - {meta: end_host, when: inventory_hostname == 'a'}
      - {fail: {}, when: inventory_hostname == 'b'}
      - raw: echo "{{ inventory_hostname }} {{ ansible_play_batch | join }} {{ ansible_play_hosts | join }}" >> order.log
    - hosts: all
      gather_facts: false
      serial: "40%"
      tasks:
      - raw: echo "{{ inventory_hostname }} {{ ansible_play_batch | join }}" >> order.log
        run_once: true
    - hosts: all
      gather_facts: false
      serial: 0
      max_fail_percentage: 100
      tasks:
      - raw: echo "{{ inventory_hostname }} {{ ansible_play_batch | join }}" >> order.log
        run_once: true
expect:
  exit: 2
  recap:
    a: ok=2 changed=2
    b: failed=1
    c: ok=2 changed=2 skipped=1
    d: ok=1 changed=1 skipped=1
    e: ok=2 changed=2 skipped=1
    f: ok=1 changed=1 skipped=1
  files:
    order.log: |
      c c acdef
      d de acdef
      e de acdef
      f f acdef
      a a
      c cd
      e ef
      a acdef
