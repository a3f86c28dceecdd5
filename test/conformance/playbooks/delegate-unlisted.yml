about: "Delegating to a host that is not in the inventory, with connection as a keyword."
argv: ["site.yml", "-i", "hosts"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {command: "touch one", delegate_to: elsewhere, connection: local}
      - {command: "touch two", delegate_to: 127.0.0.1}
      - {local_action: {module: copy, content: "{{ ansible_host }}", dest: three}, changed_when: false}
      - {lineinfile: {path: shared, line: "{{ inventory_hostname }}", create: true}, delegate_to: localhost}
      - {shell: "sort shared -o shared", delegate_to: localhost, run_once: true}
  hosts: |
    h[1:6] ansible_host=127.0.0.1 ansible_port=1
expect:
  exit: 0
  recap:
    h1: ok=5 changed=4
    h2: ok=4 changed=3
    h3: ok=4 changed=3
    h4: ok=4 changed=3
    h5: ok=4 changed=3
    h6: ok=4 changed=3
  files:
    one: ''
    shared: |
      h1
      h2
      h3
      h4
      h5
      h6
    three: 127.0.0.1
    two: ''
