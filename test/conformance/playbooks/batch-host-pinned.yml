about: "host_pinned takes each host through the whole play within forks."
argv: ["site.yml", "-i", "h1,h2,h3,", "-c", "local", "-f", "1"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      strategy: host_pinned
      tasks:
      - raw: echo "{{ inventory_hostname }} one" >> order.log
        notify: h
      - raw: echo "{{ inventory_hostname }} two" >> order.log
      handlers:
      - name: h
        raw: echo "{{ inventory_hostname }} handler" >> order.log
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3
    h2: ok=3 changed=3
    h3: ok=3 changed=3
  files:
    order.log: |
      h1 one
      h1 two
      h1 handler
      h2 one
      h2 two
      h2 handler
      h3 one
      h3 two
      h3 handler
