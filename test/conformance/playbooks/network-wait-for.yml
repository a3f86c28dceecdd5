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
  exit: 1
