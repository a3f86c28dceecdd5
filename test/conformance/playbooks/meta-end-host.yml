about: "end_host is no failure, skips always and handlers, and lasts for one play."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {raw: "true", notify: h}
      - block: [{meta: end_host, when: inventory_hostname == 'h1'}]
        always:
        - raw: echo "always" >> {{ inventory_hostname }}.log
      - meta: noop
      - meta: reset_connection
      - {meta: end_play, when: inventory_hostname == 'h1'}
      - raw: printf '%s\n' {{ [ansible_play_hosts, ansible_play_batch] | to_json | quote }} >> {{ inventory_hostname }}.log
      handlers:
      - name: h
        raw: echo "handler" >> {{ inventory_hostname }}.log
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "next" >> {{ inventory_hostname }}.log
        notify: h
      - {meta: end_play, when: inventory_hostname == 'h1'}
      - raw: echo "no" >> {{ inventory_hostname }}.log
      handlers:
      - name: h
        raw: echo "no-handler" >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=2 changed=2
    h2: ok=5 changed=5
  files:
    h1.log: |
      next
    h2.log: |
      always
      [["h2"], ["h2"]]
      handler
      next
