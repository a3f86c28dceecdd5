about: A strict source fails at an undefined variable.
command: inventory
argv: ["-i", "hosts", "-i", "more.yml", "--graph"]
exact_stdout: true
output_has:
  - Unable to parse $CASE/more.yml
  - nope
files:
  hosts: |
    h1
    h2
  more.yml: |
    plugin: constructed
    strict: true
    groups: {g: nope == 1}
expect:
  exit: 0
  stdout: |
    @all:
      |--@ungrouped:
      |  |--h1
      |  |--h2
