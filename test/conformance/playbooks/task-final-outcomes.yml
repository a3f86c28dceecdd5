about: "Which skips and failures are final, and which still meet until, failed_when and changed_when."
argv: ["site.yml", "-i", "h1,", "-c", "local", "--check"]
files:
  undefined.j2: "{{ nope }}"
  a.sh: "true\n"
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - {uri: {url: "http://127.0.0.1:9/"}, register: r_uri, <<: &conditions {until: false, retries: 1, delay: 0, changed_when: true}}
      - {script: a.sh, register: r_script, <<: *conditions}
      - {script: a.sh creates=nope, register: r_script_creates, <<: *conditions}
      - {script: a.sh creates=/etc, register: r_script_exists, check_mode: false, <<: *conditions}
      - {command: "true", register: r_command, <<: *conditions}
      - {raw: "true", register: r_raw, <<: *conditions}
      - {fetch: {src: a.sh, dest: got}, register: r_fetch, <<: *conditions}
      - {tempfile: {}, register: r_tempfile, <<: *conditions}
      - {wait_for: {timeout: 0}, register: r_wait_for, <<: *conditions}
      - {wait_for_connection: {}, register: r_wait_for_connection, <<: *conditions}
      - {assemble: {src: ., dest: got}, register: r_assemble, <<: *conditions}
      - {expect: {command: "true", responses: {a: b}}, register: r_expect, <<: *conditions}
      - {unarchive: {src: a.sh, dest: ., creates: /etc}, register: r_unarchive, <<: *conditions}
      - {copy: {src: nope, dest: got}, register: r_copy, <<: *conditions}
      - {template: {src: nope, dest: got}, register: r_template, <<: *conditions}
      - {uri: {url: "http://127.0.0.1:9/"}, register: r_uri_failed_when, failed_when: true}
      - {command: "true", register: r_command_failed_when, failed_when: true}
      - {fetch: {src: nope, dest: got}, register: r_real_fetch_missing, check_mode: false, failed_when: false}
      - {fetch: {src: /etc, dest: got}, register: r_real_fetch_folder, check_mode: false, failed_when: false}
      - {script: nope.sh, register: r_real_script_missing, check_mode: false, failed_when: false}
      - {unarchive: {src: nope, dest: .}, register: r_real_unarchive_missing, check_mode: false, failed_when: false}
      - {unarchive: {src: nope, dest: ., remote_src: true}, register: r_real_unarchive_remote, check_mode: false, failed_when: false}
      - {unarchive: {src: a.sh, dest: nope}, register: r_real_unarchive_dest, check_mode: false, failed_when: false}
      - {template: {src: undefined.j2, dest: got}, register: r_real_template_undefined, check_mode: false, failed_when: false}
      - {template: {src: a.sh, dest: no/such}, register: r_real_template_no_folder, check_mode: false, failed_when: false}
      - {copy: {src: a.sh}, register: r_real_copy_no_dest, check_mode: false, failed_when: false}
      - {copy: {src: nope, dest: got, remote_src: true}, register: r_real_copy_remote, check_mode: false, failed_when: false}
      - {include_vars: nope.yml, register: r_real_include_vars, check_mode: false, failed_when: false}
      - {assemble: {src: nope, dest: got, remote_src: false}, register: r_real_assemble_missing, check_mode: false, failed_when: false}
      - {uri: {url: "http://127.0.0.1:9/", src: nope, method: PUT}, register: r_real_uri_src, check_mode: false, failed_when: false}
      - {assert: {that: false}, register: r_real_assert, check_mode: false, failed_when: false}
      - {file: {path: a.sh, state: "{{ 'odd' }}"}, register: r_real_bad_argument, check_mode: false, failed_when: false}
      - {set_fact: {"{{ 'a b' }}": 1}, register: r_real_set_fact, check_mode: false, failed_when: false}
      - {pause: {seconds: "{{ 'x' }}"}, register: r_real_pause, check_mode: false, failed_when: false}
      - copy:
          dest: results.log
          content: |
            {% for name in query('varnames', '^r_') | sort %}
            {{ name }} {{ lookup('vars', name) | dict2items | selectattr('key', 'in', ['attempts', 'changed', 'failed', 'skipped']) | sort(attribute='key') | items2dict }}
            {% endfor %}
        check_mode: false
expect:
  exit: 0
  recap:
    h1: ok=28 changed=3 skipped=7 ignored=18
  files:
    results.log: |
      r_assemble {'attempts': 1, 'changed': True, 'failed': True}
      r_command {'attempts': 1, 'changed': False, 'failed': True, 'skipped': True}
      r_command_failed_when {'changed': False, 'failed': False, 'skipped': True}
      r_copy {'changed': False, 'failed': True}
      r_expect {'attempts': 1, 'changed': False, 'failed': True, 'skipped': True}
      r_fetch {'changed': False, 'skipped': True}
      r_raw {'attempts': 1, 'changed': False, 'failed': True, 'skipped': True}
      r_real_assemble_missing {'changed': False, 'failed': True}
      r_real_assert {'changed': False, 'failed': False}
      r_real_bad_argument {'changed': False, 'failed': False}
      r_real_copy_no_dest {'changed': False, 'failed': False}
      r_real_copy_remote {'changed': False, 'failed': False}
      r_real_fetch_folder {'changed': False, 'failed': False}
      r_real_fetch_missing {'changed': False, 'failed': False}
      r_real_include_vars {'changed': False, 'failed': False}
      r_real_pause {'changed': False, 'failed': True}
      r_real_script_missing {'changed': False, 'failed': True}
      r_real_set_fact {'changed': False, 'failed': True}
      r_real_template_no_folder {'changed': False, 'failed': False}
      r_real_template_undefined {'changed': False, 'failed': True}
      r_real_unarchive_dest {'changed': False, 'failed': True}
      r_real_unarchive_missing {'changed': False, 'failed': True}
      r_real_unarchive_remote {'changed': False, 'failed': False}
      r_real_uri_src {'changed': False, 'failed': True}
      r_script {'changed': False, 'skipped': True}
      r_script_creates {'attempts': 1, 'changed': True, 'failed': True}
      r_script_exists {'changed': False, 'skipped': True}
      r_tempfile {'attempts': 1, 'changed': False, 'failed': True, 'skipped': True}
      r_template {'changed': False, 'failed': True}
      r_unarchive {'changed': False, 'skipped': True}
      r_uri {'changed': False, 'skipped': True}
      r_uri_failed_when {'changed': False, 'skipped': True}
      r_wait_for {'attempts': 1, 'changed': False, 'failed': True, 'skipped': True}
      r_wait_for_connection {'attempts': 1, 'changed': False, 'failed': True, 'skipped': True}
