about: "The key phrases of failures."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
output_has: ["fatal: [h1]: FAILED! => {\"changed\": false, \"msg\": \"boom\"}", "...ignoring", "failed: [h2] (item=1) => {\"ansible_loop_var\": \"item\", \"changed\": false, \"item\": 1, \"msg\": \"x\"}", "Error while resolving value for 'msg': 'nope' is undefined", "Error while evaluating conditional: 'nope' is undefined", "missing required arguments: path", "Unsupported parameters for (file) module: bad.", "value of state must be one of:", "site.yml:", "to retry, use: --limit @"]
env: {ANSIBLE_RETRY_FILES_ENABLED: "1"}
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - fail: {msg: boom}
      - {fail: {msg: x}, loop: [1]}
      - debug: {msg: "{{ nope }}"}
      - {debug: {}, when: nope}
      - file: {state: touch}
      - file: {path: x, bad: 1}
      - file: {path: x, state: x}
      - {fail: {}, ignore_errors: false, when: inventory_hostname == 'h2'}
expect:
  exit: 2
  recap:
    h1: ok=7 skipped=1 ignored=7
    h2: ok=7 failed=1 ignored=7
  files:
    site.retry: |
      h2
