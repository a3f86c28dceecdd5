about: "A label that would break the vault's first line is refused."
command: vault
argv: ["encrypt", "--vault-id", "a;b@password", "plain"]
files: {password: secret, plain: text}
expect:
  exit: 5
