about: "Where systemd is installed and not running, a unit is enabled before starting it fails."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
lab: ["throwaway"]
needs: ["systemctl"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      tasks:
      - copy: {dest: /etc/systemd/system/idle.service, content: "[Service]\nExecStart=/bin/true\n[Install]\nWantedBy=multi-user.target\n"}
      - {systemd: {name: idle, state: started, enabled: true}, register: asked, ignore_errors: true}
      - {stat: {path: /etc/systemd/system/multi-user.target.wants/idle.service}, register: link}
      - service_facts:
      - raw: printf '%s\n' {{ ([asked.msg, link.stat.exists, 'idle.service' in ansible_facts.services | default([])]) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
  hosts: |
    h1
    h2
expect:
  exit: 0
  recap:
    h1: ok=5 changed=2 ignored=1
  files:
    h1.log: |
      ["Service is in unknown state", true, false]
