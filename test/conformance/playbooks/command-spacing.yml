about: "The spaces that survive in free-form text, around continued and indented lines."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      tasks:
      - shell: |
          cat > out <<'END'
          a \
          b \
           c  \
              d
          e\
            f
           g
          END
      - copy: dest=pairs \
          content=x
  hosts: |
    h1
    h2
expect:
  exit: 0
  recap:
    h1: ok=2 changed=2
  files:
    out: |
      a b c     d
      e\
        f
      g
    pairs: x
