about: "hostvars evaluates in the other host's terms and has no play variables."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      vars: {p: play}
      tasks:
      - set_fact: {f: "{{ inventory_hostname }}"}
      - {raw: echo r, register: r}
      - raw: printf '%s\n' {{ [hostvars.h2.own, hostvars.h2.f, hostvars.h2.r.rc, hostvars.h2.p is defined, hostvars | sort, 'h9' in hostvars, hostvars.h9 is defined, hostvars.h2.broken is defined, 'own' in hostvars.h2, vars.p, vars['own'], hostvars.h2.group_names, hostvars.h2.get('zz', 1), hostvars.h2.ansible_host is defined, hostvars.localhost.inventory_hostname] | to_json | quote }} >> {{ inventory_hostname }}.log
      - raw: printf '%s\n' {{ [ansible_user, ansible_ssh_host, ansible_port | d('-'), ansible_connection] | to_json | quote }} >> {{ inventory_hostname }}.log
        remote_user: bob
  hosts: |
    h1
    h2
    [all:vars]
    own="{{ inventory_hostname }}!"
    broken="{{ nope }}"
expect:
  exit: 0
  recap:
    h1: ok=4 changed=3
    h2: ok=4 changed=3
  files:
    h1.log: |
      ["h2!", "h2", 0, false, ["h1", "h2"], false, false, false, true, "play", "h1!", ["ungrouped"], 1, false, "localhost"]
      ["bob", "h1", "-", "local"]
    h2.log: |
      ["h2!", "h2", 0, false, ["h1", "h2"], false, false, false, true, "play", "h2!", ["ungrouped"], 1, false, "localhost"]
      ["bob", "h2", "-", "local"]
