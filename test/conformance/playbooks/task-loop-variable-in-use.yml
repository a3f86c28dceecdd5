about: "A nested loop warns, and failed_when sees the attempt's number."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
output_has: ["The loop variable 'item' is already in use"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {include_tasks: t.yml, loop: [a]}
      - {command: "true", register: r, retries: 3, delay: 0, failed_when: r.attempts < 2}
      - raw: printf '%s\n' {{ [r.attempts] | to_json | quote }} >> {{ inventory_hostname }}.log
  t.yml: |
    - raw: echo "{{ item }}" >> {{ inventory_hostname }}.log
      loop: [b]
expect:
  exit: 0
  recap:
    h1: ok=4 changed=3
  files:
    h1.log: |
      b
      [2]
