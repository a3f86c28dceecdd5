about: "Detached jobs: status while running and when done, failure, guards and cleanup."
argv: [site.yml, -i, "h1,", -c, local]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - {shell: "until [ -e go ]; do sleep 0.1; done; cat; exit 3", args: {stdin: in}, async: 60, poll: 0, register: r01_started}
      - {async_status: {jid: "{{ r01_started.ansible_job_id }}"}, register: r02_running}
      - {command: touch go}
      - {async_status: {jid: "{{ r01_started.ansible_job_id }}"}, until: r03_done.finished, retries: 100, delay: 1, register: r03_done}
      - {async_status: {jid: "{{ r01_started.ansible_job_id }}", mode: cleanup}, register: r04_cleanup}
      - {async_status: {jid: "{{ r01_started.ansible_job_id }}"}, register: r05_gone}
      - {command: ls creates=go, async: 60, poll: 0, register: r06_guarded}
      - {async_status: {jid: "{{ r06_guarded.ansible_job_id }}"}, until: r07_guarded_done.finished, retries: 100, delay: 1, register: r07_guarded_done}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q('varnames', '^r[0-9]') | sort %}
            {% set result = lookup('vars', name) | dict2items | rejectattr('key', 'in', unstable) | items2dict %}
            {{ name }} {{ result | to_json(sort_keys=true) }} {{ varying | select('in', lookup('vars', name)) | join(' ') }}
            {% endfor %}
        vars:
          varying: [start, end, delta, ansible_job_id, results_file, erased, attempts]
          unstable: "{{ varying + ['exception', 'warnings', 'deprecations', 'stdout_lines', 'stderr_lines'] }}"
        delegate_to: localhost
expect:
  exit: 0
  recap:
    h1: ok=9 changed=5 ignored=2
  files:
    go: ""
    results.log: |
      r01_started {"changed": true, "failed": false, "finished": false, "started": true} ansible_job_id results_file
      r02_running {"changed": false, "failed": false, "finished": false, "started": true, "stderr": "", "stdout": ""} ansible_job_id results_file
      r03_done {"changed": true, "cmd": "until [ -e go ]; do sleep 0.1; done; cat; exit 3", "failed": true, "finished": true, "msg": "non-zero return code", "rc": 3, "started": true, "stderr": "", "stdout": "in"} start end delta ansible_job_id results_file attempts
      r04_cleanup {"changed": false, "failed": false, "finished": false, "started": false, "stderr": "", "stdout": ""} ansible_job_id erased
      r05_gone {"changed": false, "failed": true, "finished": true, "msg": "could not find job", "started": true, "stderr": "", "stdout": ""} ansible_job_id results_file
      r06_guarded {"changed": true, "failed": false, "finished": false, "started": true} ansible_job_id results_file
      r07_guarded_done {"changed": false, "cmd": ["ls"], "failed": false, "finished": true, "msg": "Did not run command since 'go' exists", "rc": 0, "started": true, "stderr": "", "stdout": "skipped, since go exists"} start end delta ansible_job_id results_file attempts
