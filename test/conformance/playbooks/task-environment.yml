about: "environment joins across levels and takes variables, lists and omit."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      environment: {A: play, B: play, N: 1}
      vars: {more: {C: var, T: true}}
      tasks:
      - block:
        - {shell: 'echo "$A $B $C $N $T $D" >> env.log', environment: [{B: task}, "{{ more }}"]}
        - {shell: 'echo "$A $B $D" >> env.log', environment: {D: "{{ item }}", B: "{{ omit }}"}, loop: ["it's $(x)"]}
        - {shell: 'echo "$A" >> env.log', environment: "{{ nope | default({}) }}"}
        - {shell: 'echo no >> env.log', environment: {A: "{{ nope }}"}, ignore_errors: true}
        environment: {A: block}
expect:
  exit: 0
  recap:
    h1: ok=4 changed=3 ignored=1
  files:
    env.log: |
      block task var 1 True 
      block play it's $(x)
      block
