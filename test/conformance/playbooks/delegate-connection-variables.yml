about: "Under delegate_to, ansible_host and its kin are the delegate's unless the task's own host sets them."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: h1:h2
      gather_facts: false
      tasks:
      - block:
        - raw: printf '%s\n' {{ ([ansible_host, ansible_user, ansible_port, ansible_ssh_host, ansible_delegated_vars.h3.colour]) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
        - block:
          - raw: printf '%s\n' {{ ('not for a host with no address of its own') | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
          when: ansible_host != '127.0.0.3'
        delegate_to: h3
      - raw: printf '%s\n' {{ ([ansible_host, ansible_delegated_vars is defined]) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
  hosts: |
    h1
    h2 ansible_host=127.0.0.2 ansible_user=two
    h3 ansible_host=127.0.0.3 ansible_user=three ansible_port=23 colour=red
expect:
  exit: 0
  recap:
    h1: ok=2 changed=2 skipped=1
    h2: ok=3 changed=3
  files:
    h1.log: |
      ["127.0.0.3", "three", 23, "127.0.0.3", "red"]
      ["h1", false]
    h2.log: |
      ["127.0.0.2", "two", 23, "127.0.0.3", "red"]
      "not for a host with no address of its own"
      ["127.0.0.2", false]
