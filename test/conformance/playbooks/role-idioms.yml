about: "Keys of mixed kinds in a shown result, the order of find's matches, a remote folder's mode, and empty delegates."
argv: ["site.yml", "-i", "h1,", "-c", "local", "-v"]
modes: {from/: "0750"}
files:
  from/: ""
  from/a/deep: "x"
  from/z: "x"
  to/: ""
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - debug: {msg: {on: push, 80: http, name: x}}
      - find: {paths: from, recurse: true}
        register: found
      - copy: {content: "{{ found.files | map(attribute='path') | join(' ') }}", dest: found.log}
      - copy: {src: from/, dest: to, remote_src: true, mode: preserve}
      - ignore_errors: true
        block:
        - {command: touch literal, delegate_to: ""}
        - {command: touch omitted, delegate_to: "{{ omit }}"}
        - {command: touch empty, delegate_to: "{{ '' }}"}
        - {command: touch none, delegate_to: "{{ none }}"}
output_has: ['"80": "http"', '"true": "push"']
expect:
  exit: 0
  recap:
    h1: ok=8 changed=4 ignored=2
  files:
    found.log: from/z from/a/deep
    literal: ''
    omitted: ''
    to/a/: folder
    to/a/deep: x
    to/z: x
  modes:
    to/: '0750'
