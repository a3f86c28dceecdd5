about: "no_log hides results, items and diffs but leaves the registered value whole."
argv: ["site.yml", "-i", "h1,", "-c", "local", "-v", "--diff"]
output_has: ["the output has been hidden", "(item=(censored due to no_log))"]
output_lacks: ["hunter", "HUNTER"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      vars_files: [v.yml]
      tasks:
      - {command: "echo {{ word }}", no_log: true, register: a}
      - {command: "echo {{ item }}", loop: ["{{ word }}"], no_log: "{{ true }}"}
      - {copy: {content: "{{ word | upper }}", dest: out}, no_log: true}
      - {block: [{debug: {var: word}}, {shell: "echo {{ word }}; exit 1", ignore_errors: true}], no_log: true}
      - raw: printf '%s\n' {{ [a.stdout | length] | to_json | quote }} >> {{ inventory_hostname }}.log
  v.yml: |
    word: hunter
expect:
  exit: 0
  recap:
    h1: ok=6 changed=5 ignored=1
  files:
    h1.log: |
      [6]
    out: HUNTER
