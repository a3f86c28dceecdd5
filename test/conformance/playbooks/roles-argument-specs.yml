about: "A role's argument spec checks types, choices, nested options and what is required."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {include_role: {name: r}, vars: {n: "3", things: [{id: 1}]}}
      - block: [{include_role: {name: r}, vars: {colour: pink, things: [{id: x, odd: 1}]}}]
        rescue:
        - raw: printf '%s\n' {{ [ansible_failed_result.argument_errors] | to_json | quote }} >> {{ inventory_hostname }}.log
      - {include_role: {name: r, rolespec_validate: false}}
      - {import_role: {name: r, tasks_from: other}}
  roles/r/meta/argument_specs.yml: |
    argument_specs:
      main:
        short_description: Paints
        options:
          n: {type: int, required: true, description: "A count of things"}
          colour: {choices: [red, blue], default: red}
          things: {type: list, elements: dict, options: {id: {type: int}}}
  roles/r/tasks/main.yml: |
    - raw: printf '%s\n' {{ [n | d('-'), colour | d('-')] | to_json | quote }} >> {{ inventory_hostname }}.log
  roles/r/tasks/other.yml: |
    - raw: echo "other" >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=8 changed=4 rescued=1
  files:
    h1.log: |
      ["3", "-"]
      [["missing required arguments: n", "value of colour must be one of: red, blue, got: pink", "argument 'id' is of type str found in 'things'. and we were unable to convert to int: \"'x'\" cannot be converted to an int", "things.odd. Supported parameters include: id."]]
      ["-", "-"]
      other
