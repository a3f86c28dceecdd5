about: "What Ansible lets pass: a debugger that is never entered, a rescue among handlers, an environment that cannot be used yet, and hosts added to the play's lists."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      debugger: on_failed
      environment: {EARLY: "{{ ansible_env.HOME }}", PLAIN: x}
      tasks:
      - {shell: 'echo "$EARLY-$PLAIN" >> h1.log', notify: inner}
      - {shell: 'echo "$PLAIN" >> h1.log', environment: text}
      - add_host: {name: new}
      - raw: printf '%s\n' {{ ([ansible_play_hosts, ansible_play_hosts_all, ansible_play_batch]) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
      handlers:
      - block: [{name: inner, raw: echo inner >> h1.log}]
        always: [{raw: echo always >> h1.log}]
  hosts: |
    h1
    h2
expect:
  exit: 0
  recap:
    h1: ok=5 changed=5
  files:
    h1.log: |
      -x
      x
      [["h1", "new"], ["h1", "new"], ["h1"]]
      inner
