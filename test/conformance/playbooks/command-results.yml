about: "Whole results of command, shell, raw, script and expect: guards, check mode and failures."
argv: [site.yml, -i, "h1,", -c, local]
needs: [script]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - {command: "sh -c 'echo e >&2; exit 127'", register: r01_fails}
      - {command: nope a, register: r02_missing}
      - {command: ls chdir=/nope, register: r03_no_folder}
      - {command: ls creates=files/s*, register: r04_creates}
      - {shell: ls removes=s.sh chdir=/etc, register: r05_removes}
      - {command: ls, check_mode: true, register: r06_check}
      - {command: ls creates=nope, check_mode: true, register: r07_check_guarded}
      - {shell: "echo $0 >&2; cat # executable=/bin/bash stdin=x", register: r08_shell}
      - {shell: echo $0 executable=/nope, register: r09_no_shell}
      - {raw: echo hi; exit 2, register: r10_raw}
      - {script: "s.sh a 'b c' $((1+1)) chdir=/etc", register: r11_script}
      - {script: {cmd: s.sh, executable: sh -e}, register: r12_script_executable}
      - {script: s.sh creates=/etc, register: r13_script_creates}
      - {script: s.sh, check_mode: true, register: r14_script_check}
      - {script: s.sh chdir=etc, register: r15_script_relative}
      - {expect: {command: sh files/ask.sh, responses: {"(?i)name": [ann, bob], "Pass.*:": secret}}, register: r16_expect}
      - {expect: {command: sh files/ask.sh, echo: true, responses: {"Name": ann, "Pass.*:": secret}}, register: r17_expect_echo}
      - {expect: {command: sh files/ask.sh, responses: {"Name": [ann]}}, register: r18_expect_runs_out}
      - {expect: {command: sh files/ask.sh, timeout: 1, responses: {x: y}}, register: r19_expect_timeout}
      - {expect: {command: "sh -c 'pwd; exit 3'", chdir: /etc, responses: {x: y}}, register: r20_expect_fails}
      - {expect: {command: "true", creates: /etc, responses: {x: y}}, register: r21_expect_creates}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q('varnames', '^r[0-9]') | sort %}
            {% set result = lookup('vars', name) | dict2items | rejectattr('key', 'in', unstable) | items2dict %}
            {{ name }} {{ result | to_json(sort_keys=true) | replace('"failed": false, ', '') }} {{ varying | select('in', lookup('vars', name)) | join(' ') }}
            {% endfor %}
        vars:
          varying: [start, end, delta]
          unstable: "{{ varying + ['exception', 'warnings', 'deprecations', 'stdout_lines', 'stderr_lines'] }}"
        delegate_to: localhost
  files/s.sh: |
    #!/bin/sh
    printf "<%s>" "${0##*/}" "$@"; pwd
  files/ask.sh: |
    printf "Name? "; read a; printf "Name? "; read b; printf "Password: "; read c; echo "$a $b $c"
expect:
  exit: 0
  recap:
    h1: ok=19 changed=11 skipped=3 ignored=9
  files:
    results.log: |
      r01_fails {"changed": true, "cmd": ["sh", "-c", "echo e >&2; exit 127"], "failed": true, "msg": "non-zero return code", "rc": 127, "stderr": "e", "stdout": ""} start end delta
      r02_missing {"changed": false, "cmd": "nope a", "failed": true, "msg": "Error executing command.", "rc": 2, "stderr": "", "stdout": ""} 
      r03_no_folder {"changed": false, "cmd": ["ls"], "failed": true, "msg": "Unable to change directory before execution.", "rc": null, "stderr": "", "stdout": ""} start end delta
      r04_creates {"changed": false, "cmd": ["ls"], "msg": "Did not run command since 'files/s*' exists", "rc": 0, "stderr": "", "stdout": "skipped, since files/s* exists"} start end delta
      r05_removes {"changed": false, "cmd": "ls", "msg": "Did not run command since 's.sh' does not exist", "rc": 0, "stderr": "", "stdout": "skipped, since s.sh does not exist"} start end delta
      r06_check {"changed": false, "cmd": ["ls"], "msg": "Command would have run if not in check mode", "rc": 0, "skipped": true, "stderr": "", "stdout": ""} start end delta
      r07_check_guarded {"changed": true, "cmd": ["ls"], "msg": "Command would have run if not in check mode", "rc": 0, "stderr": "", "stdout": ""} start end delta
      r08_shell {"changed": true, "cmd": "echo $0 >&2; cat #", "msg": "", "rc": 0, "stderr": "/bin/bash", "stdout": "x"} start end delta
      r09_no_shell {"changed": false, "cmd": "/nope -c 'echo $0'", "failed": true, "msg": "Error executing command.", "rc": 2, "stderr": "", "stdout": ""} 
      r10_raw {"changed": true, "failed": true, "msg": "non-zero return code", "rc": 2, "stderr": "", "stdout": "hi\n"} 
      r11_script {"changed": true, "rc": 0, "stderr": "", "stdout": "<s.sh><a><b c><2>/etc\n"} 
      r12_script_executable {"changed": true, "rc": 0, "stderr": "", "stdout": "<s.sh>$CASE\n"} 
      r13_script_creates {"changed": false, "msg": "/etc exists, matching creates option", "skipped": true} 
      r14_script_check {"changed": false, "msg": "Check mode is not supported for this task.", "skipped": true} 
      r15_script_relative {"changed": false, "failed": true, "msg": "chdir etc must be an absolute path for a Unix-aware remote node"} 
      r16_expect {"changed": true, "cmd": "sh files/ask.sh", "rc": 0, "stdout": "Name? Name? Password: ann bob secret"} start end delta
      r17_expect_echo {"changed": true, "cmd": "sh files/ask.sh", "rc": 0, "stdout": "Name? ann\r\nName? ann\r\nPassword: secret\r\nann ann secret"} start end delta
      r18_expect_runs_out {"changed": false, "failed": true, "msg": "No remaining responses for 'Name', output was 'b'? Name''"} 
      r19_expect_timeout {"changed": true, "cmd": "sh files/ask.sh", "failed": true, "msg": "command exceeded timeout", "rc": null, "stdout": "Name? "} start end delta
      r20_expect_fails {"changed": true, "cmd": "sh -c 'pwd; exit 3'", "failed": true, "msg": "non-zero return code", "rc": 3, "stdout": "/etc"} start end delta
      r21_expect_creates {"changed": false, "cmd": "true", "rc": 0, "stdout": "skipped, since /etc exists"} 
