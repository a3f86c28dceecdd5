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
      - {script: "s.sh a 'b c' $W chdir=/etc", environment: {W: w}, register: r11_script}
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
            {{ name }} {{ result | to_json(sort_keys=true) }} {{ varying | select('in', lookup('vars', name)) | join(' ') }}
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
