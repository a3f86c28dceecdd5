about: "vars_prompt with no terminal takes defaults, and extra vars answer it."
argv: ["site.yml", "-i", "h1,", "-c", "local", "-e", "given=extra"]
output_has: ["Not prompting"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      vars: {a: play}
      vars_prompt:
      - {name: a, prompt: A, default: one}
      - {name: given, default: two}
      - {name: none_, private: false}
      - {name: hashed, default: pw, encrypt: sha512_crypt, salt: abcdefgh}
      tasks:
      - raw: printf '%s\n' {{ [a, given, none_, hashed] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=1 changed=1
  files:
    h1.log: |
      ["one", "extra", "None", "$6$rounds=656000$abcdefgh$pLncf7ljI4rnlGRtlaRLIaBXT8hoDhe5j.p3YfqrEPrlrDTn7qRk9ssGh4MFgYzW30TNcYrpyeSWhww63/Kel0"]
