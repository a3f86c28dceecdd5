about: "The ad hoc format of a module's result."
argv: ["all", "-i", "h1,", "-c", "local", "-m", "ping", "-a", "{\"data\": \"x\"}", "-t", "tree"]
command: adhoc
exact_stdout: true
expect:
  exit: 0
  files:
    tree/: folder
    tree/h1: '{"changed": false, "ping": "x"}'
  stdout: |
    h1 | SUCCESS => {
        "changed": false,
        "ping": "x"
    }
