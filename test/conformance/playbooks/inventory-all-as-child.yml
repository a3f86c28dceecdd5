about: "Making `all` a child ends the command, whatever other sources there are."
command: adhoc
argv: ["all", "-i", "hosts", "-i", "other,", "--list-hosts"]
files:
  hosts: "[g:children]\nall\n"
expect:
  exit: 1
