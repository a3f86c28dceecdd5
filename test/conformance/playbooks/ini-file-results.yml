about: Whole results of ini_file in a check, a first and a second run, and its failures.
argv:
  - site.yml
lab:
  - throwaway
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations]
        calls:
          - {path: w/a, section: a, option: k, value: "2", backup: true, mode: "0600"}
          - {path: w/b, section: a, option: k, values: ["3", "1", "4"]}
          - {path: w/c, section: a, option: k, value: "3", exclusive: false}
          - {path: w/d, section: a, option: "off", value: "2"}
          - {path: w/e, section: a, option: "off", value: "2", modify_inactive_option: false, no_extra_spaces: true}
          - {path: w/f, section: a, option: k, state: absent}
          - {path: w/g, section: a, option: k, value: "2", state: absent, exclusive: false}
          - {path: w/h, section: a, state: absent}
          - {path: w/i, option: new, value: x}
          - {path: w/j, section: c, option: k, values: [x, y]}
          - {path: w/k, section: a, option: other, allow_no_value: true}
          - {path: w/k, section: a, option: bare, allow_no_value: true}
          - {path: w/l, section: b, option: k, value: "1", ignore_spaces: true}
          - {path: w/m, section: b, option: n, value: x, section_has_values: [{option: k, value: "2"}]}
          - {path: w/n, section: b, option: n, value: x, section_has_values: [{option: k, value: "3"}]}
          - {path: w/o, section: c}
          - {path: w/p, section: a, option: bare, value: ""}
          - {path: w/new/file, section: s, option: k, value: v}
          - {path: w/new2, option: k, value: v}
          - {path: w/none, section: s, state: absent}
        mistakes:
          - {path: w/none2, section: s, option: k, value: v, create: false}
          - {path: w/a, section: s, option: k}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - community.general.ini_file: "{{ item }}"
      loop: "{{ mistakes if round == 'mistakes' else calls }}"
      check_mode: "{{ round == 'check' }}"
      diff: "{{ round == 'mistakes' }}"
      ignore_errors: true
      register: done
    - copy:
        dest: "{{ round }}.log"
        content: |
          {% for r in done.results %}
          {% set left_out = hidden + (['size'] if r.state | default('') == 'directory' else []) %}
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) }}
          {% endfor %}
  w/a: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/b: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/c: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/d: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/e: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/f: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/g: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/h: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/i: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/j: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/k: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/l: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/m: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/n: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/o: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/p: |-
    top = 1
    [a]
    ; off = 1
    k = 1
    k = 2
    bare

    # note
    [b]
    k=1
    [b]
    k=2
  w/bom: "\uFEFF[a]\r\nk = 1\r\n"
