about: "Loops with undefined items, per-item conditions and odd values."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      vars: {mixed: [1, "{{ nope }}"], d: {b: 1, a: 2}, none_: null}
      ignore_errors: true
      tasks:
      - {debug: {}, loop: "{{ mixed }}", register: a}
      - {debug: {}, loop: "{{ nope }}", when: item > 1, register: b}
      - {debug: {}, with_items: "{{ none_ }}", register: c}
      - {debug: {}, loop: "{{ none_ }}", register: e}
      - {debug: {}, loop: "{{ d.keys() }}", register: f}
      - {debug: {}, loop: "{{ d.items() }}", register: g}
      - {debug: {}, with_dict: "{{ nope }}", when: false, register: h}
      - {debug: {}, loop: ["{{ nope }}"], when: false, register: i}
      - {debug: {msg: "{{ 1 // item }}"}, loop: [0, 1], register: j}
      - {debug: {}, loop: [1, 2], when: item.x, register: k}
      - {debug: {}, loop: [1], loop_control: {label: "{{ nope }}"}, register: l}
      - {debug: {}, loop: [1, 2], vars: {t: "{{ item * 2 }}"}, when: t == 4, register: m}
      - {debug: {}, with_items: "", register: n}
      - raw: printf '%s\n' {{ [a is failed, b is failed, c is failed, c is skipped, c.results | d([]) | map(attribute='item'), e is failed, f.results | map(attribute='item'), g.results | map(attribute='item'), h is skipped, i is skipped, i.results is defined, j.results | map(attribute='failed'), k.results | length, l is failed, m.results | map(attribute='skipped', default=false), n.results | d([]) | length] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=12 changed=1 skipped=2 ignored=6
  files:
    h1.log: |
      [true, true, false, false, [null], true, ["b", "a"], [["b", 1], ["a", 2]], true, true, false, [true, false], 2, true, [true, false], 1]
