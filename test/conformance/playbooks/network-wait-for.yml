about: "wait_for on ports, files and patterns, and wait_for_connection."
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway, with-fleet, with-web]
needs: [sshd, openssl]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - {wait_for: {port: 8080}, register: r01_open}
      - {wait_for: {port: 1, state: stopped}, register: r02_closed}
      - {wait_for: {port: 1, timeout: 1}, register: r03_never_opens}
      - {wait_for: {port: 8080, host: localhost, state: stopped, timeout: 1}, register: r04_never_closes}
      - {wait_for: {port: 8081, state: drained}, register: r05_drained}
      - {wait_for: {port: 2222, search_regex: "SSH-(?P<v>[0-9.]+)"}, register: r06_banner}
      - {shell: "(sleep 0.5; echo ready 7 >late) >/dev/null 2>&1 &"}
      - {wait_for: {path: late, search_regex: "^(r)eady (?P<n>[0-9])$"}, register: r07_pattern}
      - {wait_for: {path: late, search_regex: nope, timeout: 1}, register: r08_no_pattern}
      - {wait_for: {path: nope, timeout: 1, msg: Gave up}, register: r09_no_file}
      - {wait_for: {path: nope, state: absent}, register: r10_gone}
      - {wait_for: {path: late, state: absent, timeout: 0}, register: r11_stays}
      - {wait_for: {path: late, port: 1}, register: r12_both}
      - {wait_for: {timeout: 0}, register: r13_sleep}
      - {wait_for: {port: 1}, check_mode: true, register: r14_check}
      - {wait_for_connection: {}, register: r15_connection}
      - {wait_for_connection: {}, check_mode: true, register: r16_connection_check}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q('varnames', '^r[0-9]') | sort %}
            {% set result = lookup('vars', name) | dict2items | rejectattr('key', 'in', unstable) | items2dict %}
            {{ name }} {{ result | to_json(sort_keys=true) }} {{ varying | select('in', lookup('vars', name)) | join(' ') }}
            {% endfor %}
        vars:
          varying: [elapsed]
          unstable: "{{ varying + ['exception', 'warnings', 'deprecations', 'stdout_lines', 'stderr_lines'] }}"
        delegate_to: localhost
expect:
  exit: 0
  recap:
    h1: ok=16 changed=2 skipped=2 ignored=6
  files:
    late: |
      ready 7
    results.log: |
      r01_open {"changed": false, "failed": false, "match_groupdict": {}, "match_groups": [], "path": null, "port": 8080, "search_regex": null, "state": "started"} elapsed
      r02_closed {"changed": false, "failed": false, "match_groupdict": {}, "match_groups": [], "path": null, "port": 1, "search_regex": null, "state": "stopped"} elapsed
      r03_never_opens {"changed": false, "failed": true, "msg": "Timeout when waiting for 127.0.0.1:1"} elapsed
      r04_never_closes {"changed": false, "failed": true, "msg": "Timeout when waiting for localhost:8080 to stop."} elapsed
      r05_drained {"changed": false, "failed": false, "match_groupdict": {}, "match_groups": [], "path": null, "port": 8081, "search_regex": null, "state": "drained"} elapsed
      r06_banner {"changed": false, "failed": false, "match_groupdict": {}, "match_groups": [], "path": null, "port": 2222, "search_regex": "SSH-(?P<v>[0-9.]+)", "state": "started"} elapsed
      r07_pattern {"changed": false, "failed": false, "gid": 0, "group": "root", "match_groupdict": {"n": "7"}, "match_groups": ["r", "7"], "mode": "0644", "owner": "root", "path": "late", "port": null, "search_regex": "^(r)eady (?P<n>[0-9])$", "size": 8, "state": "file", "uid": 0} elapsed
      r08_no_pattern {"changed": false, "failed": true, "msg": "Timeout when waiting for search string nope in late"} elapsed
      r09_no_file {"changed": false, "failed": true, "msg": "Gave up"} elapsed
      r10_gone {"changed": false, "failed": false, "match_groupdict": {}, "match_groups": [], "path": "nope", "port": null, "search_regex": null, "state": "absent"} elapsed
      r11_stays {"changed": false, "failed": true, "msg": "Timeout when waiting for late to be absent."} elapsed
      r12_both {"changed": false, "failed": true, "msg": "port and path parameter can not both be passed to wait_for"} elapsed
      r13_sleep {"changed": false, "failed": false, "match_groupdict": {}, "match_groups": [], "path": null, "port": null, "search_regex": null, "state": "started"} elapsed
      r14_check {"changed": false, "failed": false, "msg": "remote module (wait_for) does not support check mode", "skipped": true} 
      r15_connection {"changed": false, "failed": false} elapsed
      r16_connection_check {"changed": false, "failed": false, "skipped": true} 
