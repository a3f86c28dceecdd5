about: "--list-hosts."
argv: ["all:!h2", "-i", "h1,h2,h3", "--list-hosts"]
command: adhoc
exact_stdout: true
expect:
  exit: 0
  stdout: |2
      hosts (2):
        h1
        h3
