about: "A loop's results and ansible_failed_result say how the module was called; a plain result does not."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      tasks:
      - {file: {dest: "{{ item }}", state: absent}, loop: [a], register: looped}
      - {file: {dest: a, state: absent}, register: plain}
      - raw: printf '%s\n' {{ (looped.results[0].invocation.module_args | dict2items | selectattr('key', 'in', ['dest', 'path', 'state', 'follow', 'mode']) | items2dict) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
      - {uri: {url: "http://127.0.0.1:1", password: opensesame, creates: hosts}, loop: [1], register: secret}
      - {debug: {}, loop: [1], register: local}
      - raw: printf '%s\n' {{ (['invocation' in plain, 'invocation' in local.results[0], secret.results[0].invocation.module_args.password]) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
      - block:
        - command: /bin/false now
        rescue:
        - raw: printf '%s\n' {{ ([ansible_failed_result.invocation.module_args._raw_params, ansible_failed_task.args._raw_params]) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
        - raw: printf '%s\n' {{ ([ansible_failed_task.loop_control.loop_var, ansible_failed_task.module_defaults, ansible_failed_task.poll]) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
      - block:
        - {stat: {path: a}, failed_when: true}
        rescue:
        - raw: printf '%s\n' {{ ([ansible_failed_result.msg, ansible_failed_result.exception]) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
  hosts: |
    h1
    h2
expect:
  exit: 0
  recap:
    h1: ok=9 changed=5 rescued=2
  files:
    h1.log: |
      {"dest": "a", "follow": true, "mode": null, "path": "a", "state": "absent"}
      [false, false, "VALUE_SPECIFIED_IN_NO_LOG_PARAMETER"]
      ["/bin/false now", "/bin/false now"]
      ["item", [], 15]
      ["Task failed: Action failed: Unknown error.", "(traceback unavailable)"]
