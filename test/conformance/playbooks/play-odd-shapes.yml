about: "Empty sections, numeric names, lists of hosts and play-level keywords."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  site.yml: |
    - name: 1
      hosts: [h1, "{{ 'h2' }}"]
      gather_facts: "{{ false }}"
      vars:
      roles:
      handlers:
      pre_tasks: []
      check_mode: true
      diff: true
      run_once: true
      throttle: 1
      timeout: 30
      no_log: false
      tasks:
      - name:
        copy: {content: x, dest: never}
      - name: 2
        raw: echo "once" >> {{ inventory_hostname }}.log
        check_mode: false
        when:
        vars:
    - hosts: h1,!h1
      tasks: [{fail: {}}]
    - {hosts: h2, gather_facts: false}
expect:
  exit: 0
  recap:
    h1: ok=2 changed=2
  files:
    h1.log: |
      once
