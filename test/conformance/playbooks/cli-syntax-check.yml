about: "--syntax-check reads the playbook and runs nothing."
argv: ["site.yml", "-i", "h1,", "-c", "local", "--syntax-check"]
exact_stdout: true
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "no" >> {{ inventory_hostname }}.log
expect:
  exit: 0
  stdout: |

    playbook: site.yml
