about: "to_yaml writes anchors for what one template uses twice, and none for aliases, facts or hostvars."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  hosts: |
    h1
  group_vars/all.yml: |
    ports: [80]
    twice: "{{ [ports, ports] }}"
    aliased: {a: &shared [1], b: *shared}
    merged: {a: &base {k: [1]}, b: {<<: *base}}
  main.j2: |
    {{ aliased | to_yaml }}{{ merged | to_nice_yaml }}{{ twice | to_yaml }}{{ fact | to_yaml }}
    {% set mine = hostvars[inventory_hostname] %}
    {{ [mine.ports, mine.ports] | to_yaml }}{{ mine.twice | to_yaml }}
    {% set one = mine.ports %}
    {{ [one, one] | to_yaml }}
  outer.j2: |
    {{ ports | length }}
    {% include 'inner.j2' %}
  inner.j2: |
    {{ {'a': ports, 'b': ports, 'c': twice} | to_nice_yaml }}
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - set_fact: {fact: "{{ twice }}"}
      - template: {src: "{{ item }}.j2", dest: "./{{ item }}.out", mode: "0644"}
        loop: [main, outer]
expect:
  exit: 0
  recap:
    h1: ok=2 changed=1
  files:
    main.out: |
      a: [1]
      b: [1]
      a:
          k:
          - 1
      b:
          k:
          - 1
      - &id001 [80]
      - *id001
      - [80]
      - [80]

      - [80]
      - [80]
      - &id001 [80]
      - *id001

      - &id001 [80]
      - *id001
    outer.out: |
      1
      a: &id001
      - 80
      b: *id001
      c:
      - &id002
          - 80
      - *id002
