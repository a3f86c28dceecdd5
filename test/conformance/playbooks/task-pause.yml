about: "pause with a time, and with no terminal."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
output_has: ["Pausing for 1 seconds", "Not waiting for response"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {pause: {seconds: 1}, register: a}
      - {pause: {prompt: Go}, register: b}
      - raw: printf '%s\n' {{ [a.delta | d('-'), b.user_input | d('-'), b | d({}) | sort] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=3 changed=1
    h2: ok=1 changed=1
  files:
    h1.log: |
      [1, "", ["changed", "delta", "echo", "failed", "rc", "start", "stderr", "stdout", "stop", "user_input", "warnings"]]
    h2.log: |
      ["-", "-", []]
