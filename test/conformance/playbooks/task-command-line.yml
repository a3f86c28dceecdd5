about: "Quotes, continuations, comments and key=value words inside command lines."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - shell: echo a=b 'creates=x'  "two  spaces" > one
      - shell: |
          cat > two <<'END'
            indented   a=1

          END
          echo x \
            y >> two
      - command: >
          touch three \
          four
      - shell: echo {{ {'a':{'b':'c d'}}.a.b }} > five creates={{ 'fi' ~ 've' }}
      - shell: echo no > five creates=five
      - {shell: {cmd: "echo creates=x > six"}}
      - {set_fact: 'a="x \"y\"" b=''{{ "p q" }}'' c=1\n2 d= e=a=b'}
      - raw: printf '%s\n' {{ [a, b, c, d, e] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=8 changed=6
  files:
    five: |
      c d
    four: ''
    h1.log: |
      ["x \"y\"", "p q", "1\n2", "", "a=b"]
    one: |
      a=b creates=x two  spaces
    six: |
      creates=x
    three: ''
    two: |2
        indented   a=1

      x y
