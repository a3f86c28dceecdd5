about: "An unreachable host leaves the run, skips rescue and always, and sets exit code 4."
argv: ["site.yml", "-i", "hosts"]
output_has: ["UNREACHABLE!", "Connection refused"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - block:
        - {command: "true", register: r, ignore_unreachable: true}
        - {command: "true", loop: [1, 2], register: l, ignore_unreachable: true}
        - raw: printf '%s\n' {{ [r is unreachable, r is failed, l is unreachable, l.results | length, ansible_play_hosts] | to_json | quote }} >> {{ inventory_hostname }}.log
          delegate_to: localhost
        - {command: "true", ignore_errors: true}
        rescue:
        - raw: echo "rescue" >> {{ inventory_hostname }}.log
          delegate_to: localhost
        always:
        - raw: echo "always" >> {{ inventory_hostname }}.log
          delegate_to: localhost
      - raw: printf '%s\n' {{ [ansible_play_hosts, ansible_play_hosts_all, ansible_play_batch] | to_json | quote }} >> {{ inventory_hostname }}.log
      - {fail: {}, when: inventory_hostname == 'bad'}
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "second" >> {{ inventory_hostname }}.log
  hosts: |
    up ansible_connection=local
    bad ansible_connection=local
    down ansible_host=127.0.0.1 ansible_port=1
expect:
  exit: 4
  recap:
    bad: ok=6 changed=6 failed=1
    down: ok=3 changed=1 unreachable=1 ignored=2
    up: ok=7 changed=7 skipped=1
  files:
    bad.log: |
      [false, false, false, 2, ["up", "bad", "down"]]
      always
      [["up", "bad"], ["up", "bad", "down"], ["up", "bad"]]
    down.log: |
      [true, false, true, 2, ["up", "bad", "down"]]
    up.log: |
      [false, false, false, 2, ["up", "bad", "down"]]
      always
      [["up", "bad"], ["up", "bad", "down"], ["up", "bad"]]
      second
