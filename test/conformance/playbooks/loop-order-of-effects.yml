about: "Each item sees what earlier items did, however the engine batches its reads."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {lineinfile: {path: f, line: "{{ item }}", create: true}, loop: [a, a, b, a, b, c], register: a}
      - {file: {path: "{{ item.0 }}", state: "{{ item.1 }}"}, loop: [[d, absent], [d, directory], [d/e, touch], [d/e, file], [d, absent], [d, absent]], register: b}
      - {stat: {path: "{{ lookup('pipe', 'echo x >> count; wc -l < count') }}"}, loop: [1, 2, 3]}
      - {copy: {content: "{{ lookup('file', 'f') | length }}", dest: "{{ item }}"}, loop: [one, f, two]}
      - {stat: {path: f}, loop: [1, 2, 3], when: s is undefined or s.item != 2, register: s}
      - {set_fact: {"{{ item }}": 1}, loop: [p, q], failed_when: item == 'q', ignore_errors: true}
      - {debug: {msg: "{{ item }}"}, loop: [1, 2], loop_control: {pause: 0.1}}
      - raw: printf '%s\n' {{ [a.results | map(attribute='changed'), b.results | map(attribute='changed'), s.results | map(attribute='skipped', default=false), p is defined] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=8 changed=4 ignored=1
  files:
    count: |
      x
      x
      x
    f: '5'
    h1.log: |
      [[true, false, true, false, false, true], [false, true, true, false, true, false], [false, false, true], false]
    one: '5'
    two: '1'
