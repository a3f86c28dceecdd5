about: "The listings, exactly."
argv: ["site.yml", "-i", "h1,", "--list-tasks", "--list-tags", "--list-hosts", "--skip-tags", "no_"]
exact_stdout: true
files:
  site.yml: |
    - name: First
      hosts: [all, localhost]
      tags: p
      roles: [r]
      pre_tasks: [{debug: {}, tags: [z, b]}]
      tasks:
      - block: [{name: "in {{ x }}", debug: {}}]
        rescue: [{name: rescuer, debug: {}, tags: res}]
        always: [{name: finally, debug: {}}]
      - {include_role: {name: r}}
      - {meta: noop}
      - {debug: {}, tags: never}
      - {debug: {}, tags: no_}
      handlers: [{name: h, debug: {}}]
  roles/r/tasks/main.yml: |
    - debug: {}
    - {name: named, debug: {}}
expect:
  exit: 0
  stdout: "\nplaybook: site.yml\n\n  play #1 (all,localhost): First\tTAGS: [p]\n    pattern: ['all', 'localhost']\n    hosts (2):\n      h1\n      localhost\n    tasks:\n      debug\tTAGS: [b, p, z]\n      debug\tTAGS: [p]\n      r : named\tTAGS: [p]\n      in {{ x }}\tTAGS: [p]\n      include_role\tTAGS: [p]\n      meta\tTAGS: [p]\n      TASK TAGS: [b, p, z]\n"
