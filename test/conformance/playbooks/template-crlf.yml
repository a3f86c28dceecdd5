about: "Line ends of a CRLF template, with and without anything to evaluate."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  plain.j2: "a\r\nb\r\n"
  marked.j2: "a\r\n{{ 1 }}\r\n"
  unix.j2: "a\nb\n"
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - template: {src: "{{ item }}.j2", dest: "{{ item }}.out"}
        loop: [plain, marked]
      - template: {src: "{{ item }}.j2", dest: "{{ item }}.crlf", newline_sequence: '\r\n'}
        loop: [plain, marked, unix]
      - copy: {content: "{{ query('template', 'plain.j2', 'marked.j2') | to_json }}", dest: lookup.out}
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3
  files:
    lookup.out: '["a\r\nb\r\n", "a\n1\n"]'
    marked.crlf: "a\r\n1\r\n"
    marked.out: |
      a
      1
    plain.crlf: "a\r\nb\r\n"
    plain.out: "a\r\nb\r\n"
    unix.crlf: |
      a
      b
