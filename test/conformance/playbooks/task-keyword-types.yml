about: "Keywords given as templates and words, and check_mode on a task."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      vars: {yes_: "yes", who: localhost}
      tasks:
      - {copy: {content: x, dest: never}, check_mode: "{{ yes_ }}", register: a}
      - {fail: {}, ignore_errors: "{{ yes_ }}"}
      - {command: "true", changed_when: no, register: b, throttle: "{{ 1 }}", delegate_to: "{{ who }}"}
      - {command: "true", become_user: "{{ nope }}", when: false}
      - {command: "true", ignore_errors: true, check_mode: "{{ 'maybe' }}", register: c}
      - {debug: {msg: x}, when: [], failed_when: [], register: d}
      - {debug: "free text", ignore_errors: true, register: e}
      - raw: printf '%s\n' {{ [a.changed, b.changed, c.failed, d | dictsort, e.failed] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=7 changed=2 skipped=1 ignored=3
  files:
    h1.log: |
      [true, false, true, [["changed", false], ["failed", false], ["msg", "x"]], true]
