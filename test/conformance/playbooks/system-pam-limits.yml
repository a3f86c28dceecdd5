about: "Limits are added, raised and lowered."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - pam_limits: "{{ item }}"
        check_mode: true
        diff: true
        register: r1
        loop:
        - {dest: limits.conf, domain: a, limit_type: soft, limit_item: nofile, value: 10}
      - pam_limits: "{{ item }}"
        register: r2
        loop:
        - {dest: limits.conf, domain: a, limit_type: soft, limit_item: nofile, value: 10, comment: why}
        - {dest: limits.conf, domain: a, limit_type: soft, limit_item: nofile, value: 10}
        - {dest: limits.conf, domain: "*", limit_type: hard, limit_item: core, value: 5, use_max: true}
        - {dest: limits.conf, domain: "*", limit_type: hard, limit_item: core, value: unlimited, use_max: true}
        - {dest: limits.conf, domain: "*", limit_type: hard, limit_item: core, value: 3, use_min: true}
        - {dest: ./new.conf, domain: "@g", limit_type: "-", limit_item: nice, value: -5}
        - {dest: ./new.conf, domain: a, limit_type: "-", limit_item: core, value: 1, use_min: true, use_max: true}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines]
  limits.conf: |
    # note
    *   hard  core  7

    # End of file
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3 ignored=1
  files:
    limits.conf: "# note\n*\thard\tcore\t3\n\n# End of file\na\tsoft\tnofile\t10\t#why\n"
    new.conf: "@g\t-\tnice\t-5\n"
    results.log: |
      {"changed": true, "diff": {"after": "# note\n*   hard  core  7\n\n# End of file\na\tsoft\tnofile\t10\n", "before": "# note\n*   hard  core  7\n\n# End of file\n"}, "failed": false, "msg": "a\tsoft\tnofile\t10\n"}
      {"changed": true, "diff": {"after": "# note\n*   hard  core  7\n\n# End of file\na\tsoft\tnofile\t10\t#why\n", "before": "# note\n*   hard  core  7\n\n# End of file\n"}, "failed": false, "msg": "a\tsoft\tnofile\t10\t#why\n"}
      {"changed": false, "diff": {"after": "# note\n*   hard  core  7\n\n# End of file\na\tsoft\tnofile\t10\t#why\n", "before": "# note\n*   hard  core  7\n\n# End of file\na\tsoft\tnofile\t10\t#why\n"}, "failed": false, "msg": "a\tsoft\tnofile\t10\t#why\n"}
      {"changed": false, "diff": {"after": "# note\n*   hard  core  7\n\n# End of file\na\tsoft\tnofile\t10\t#why\n", "before": "# note\n*   hard  core  7\n\n# End of file\na\tsoft\tnofile\t10\t#why\n"}, "failed": false, "msg": "*   hard  core  7\n"}
      {"changed": true, "diff": {"after": "# note\n*\thard\tcore\tunlimited\n\n# End of file\na\tsoft\tnofile\t10\t#why\n", "before": "# note\n*   hard  core  7\n\n# End of file\na\tsoft\tnofile\t10\t#why\n"}, "failed": false, "msg": "*\thard\tcore\tunlimited\n"}
      {"changed": true, "diff": {"after": "# note\n*\thard\tcore\t3\n\n# End of file\na\tsoft\tnofile\t10\t#why\n", "before": "# note\n*\thard\tcore\tunlimited\n\n# End of file\na\tsoft\tnofile\t10\t#why\n"}, "failed": false, "msg": "*\thard\tcore\t3\n"}
      {"changed": true, "diff": {"after": "@g\t-\tnice\t-5\n", "before": ""}, "failed": false, "msg": "@g\t-\tnice\t-5\n"}
      {"changed": false, "failed": true, "msg": "Cannot use use_min and use_max at the same time."}
