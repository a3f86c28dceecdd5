about: Each source that cannot be read is a warning, and the others are used.
command: inventory
argv: ["-i", "bad.ini", "-i", "undefined.ini", "-i", "list.yml", "-i", "script", "-i", "missing", "-i", "hosts", "--graph"]
exact_stdout: true
modes:
  script: '0755'
output_has:
  - with 'ini' plugin
  - Expected key=value host variable assignment
  - includes undefined group 'b'
  - requires a dictionary
  - no credentials
  - Unable to parse $CASE/missing as an inventory source
files:
  hosts: |
    h1
    h2
  bad.ini: |
    ok1
    [web]
    w1
    w2 oops
    w3
  undefined.ini: |
    [a:children]
    b
    [c]
    h
  list.yml: |
    web:
      hosts:
      - a
  script: |
    #!/bin/sh
    echo no credentials >&2
    exit 3
expect:
  exit: 0
  stdout: |
    @all:
      |--@ungrouped:
      |  |--ok1
      |  |--h1
      |  |--h2
      |--@web:
      |  |--w1
      |--@a:
      |--@c:
      |  |--h
