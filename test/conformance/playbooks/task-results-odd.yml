about: "changed_when and failed_when on skipped, failed and undefined results."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - {command: "true", check_mode: true, changed_when: true, failed_when: true, register: a}
      - {command: "{{ nope }}", failed_when: false, register: b}
      - {file: {bad: 1}, failed_when: false, register: c}
      - {command: no-such-program, failed_when: false, changed_when: false, register: d}
      - {raw: "true", changed_when: "yes" , register: e}
      - {copy: {src: none, dest: x}, failed_when: false, register: f}
      - {assert: {that: false}, failed_when: false, register: g}
      - {set_fact: {v: 1}, failed_when: v == 1, register: h}
      - {raw: "true", failed_when: "i.nope.x", register: i}
      - {raw: "true", register: j, until: j.rc == 0}
      - {raw: "true", register: k, until: false, when: false}
      - raw: printf '%s\n' {{ [a is skipped, a.changed, b is failed, c is failed, d.rc, d is failed, e is failed, f is failed, g is failed, h is failed, v is defined, i is failed, j.attempts, k.attempts is defined] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=10 changed=4 skipped=2 ignored=5
  files:
    h1.log: |
      [true, false, true, false, 2, false, true, true, false, true, false, true, 1, false]
