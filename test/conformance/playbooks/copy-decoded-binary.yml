about: "bytes that are not UTF-8 survive b64decode, copy and template."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - copy: {content: "{{ '/wABw6nD' | b64decode }}", dest: copied}
      - template: {src: key.j2, dest: rendered}
      - shell: od -An -tx1 copied rendered > bytes.log && rm copied rendered
  key.j2: "{{ '/v8=' | b64decode }}"
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3
  files:
    bytes.log: |2
       ff 00 01 c3 a9 c3 fe ff
