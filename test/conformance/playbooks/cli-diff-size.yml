about: "max_diff_size leaves larger files out of a diff."
argv: ["site.yml", "-i", "h1,", "-c", "local", "--diff"]
env: {ANSIBLE_MAX_DIFF_SIZE: "4"}
output_has: ["diff skipped: source file size is greater than 4"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - copy: {src: site.yml, dest: out}
expect:
  exit: 0
  recap:
    h1: ok=1 changed=1
  files:
    out: |
      - hosts: all
        gather_facts: false
        tasks:
        - copy: {src: site.yml, dest: out}
