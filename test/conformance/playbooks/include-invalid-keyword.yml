about: "A dynamic include refuses keywords that could not reach its tasks."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
output_has: ["'become' is not a valid attribute for a TaskInclude"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo "before" >> {{ inventory_hostname }}.log
      - {include_tasks: x.yml, become: true}
expect:
  exit: 4
