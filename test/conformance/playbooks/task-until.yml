about: "until, retries without until, and what is registered."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
output_has: ["FAILED - RETRYING: [h1]: count (3 retries left)."]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {name: count, shell: echo x >> n; wc -l < n, register: a, until: a.stdout | int == 3, delay: 0}
      - {shell: echo x >> m; exit 1, register: b, retries: 2, delay: 0, ignore_errors: true}
      - {shell: echo x >> o, register: c, until: false, retries: 1, delay: 0, ignore_errors: true}
      - {shell: echo x >> p, register: d, until: false, retries: 0}
      - {shell: "echo x >> q{{ item }}; wc -l < q{{ item }}", register: e, until: e.stdout | int == item, retries: "{{ 2 + 2 }}", delay: 0, loop: [1, 2]}
      - {shell: "true", register: f, until: f.nope, delay: 0, ignore_errors: true}
      - raw: printf '%s\n' {{ [a.attempts, b.attempts, b.failed, c.attempts, c.failed, d.attempts is defined, e.results | map(attribute='attempts'), f.failed] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=7 changed=6 ignored=3
  files:
    h1.log: |
      [3, 2, true, 1, true, false, [1, 2], true]
    m: |
      x
      x
      x
    'n': |
      x
      x
      x
    o: |
      x
      x
    p: |
      x
    q1: |
      x
    q2: |
      x
      x
