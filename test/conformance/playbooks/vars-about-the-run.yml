about: "The config lookup, ansible_failed_task, and the variables that name a Python."
argv: [site.yml, -i, "h1,", -c, local]
env: {ANSIBLE_PYTHON_INTERPRETER: auto_silent, ANSIBLE_KEEP_REMOTE_FILES: "no", ANSIBLE_SYSLOG_FACILITY: LOG_LOCAL1}
before: |
  mkdir ../bin; ln -s /usr/bin/python3 ../bin/python3.14; PATH=$PWD/../bin:$PATH
files:
  ansible.cfg: |
    [ssh_connection]
    pipelining = true
    retries = 3
  roles/web/tasks/main.yml: |
    - {name: "step {{ 1 + 1 }}", fail: {msg: "{{ item }}"}, loop: [a], when: [true, 1 == 1], become: false, tags: [t], register: r}
  site.yml: |
    - hosts: all
      gather_subset: ['!all', '!min', python]
      vars: {ansible_async_dir: /tmp/jobs}
      tasks:
      - block: [{import_role: {name: web}}]
        rescue:
        - set_fact:
            failure: "{{ ['name', 'action', 'when', 'loop', 'tags', 'register', 'become', 'delegate_to', 'until', 'ignore_errors'] | map('extract', ansible_failed_task) }}"
      - {debug: {msg: "{{ lookup('config', 'remote_tmp', plugin_type='shell') }}"}, register: half, ignore_errors: true}
      - {debug: {msg: "{{ lookup('config', 'x', plugin_type='shell', plugin_name='nope') }}"}, register: unknown, ignore_errors: true}
      - copy: {dest: "{{ playbook_dir }}/log", content: "{{ seen | to_nice_yaml }}"}
        vars:
          seen:
            failure: "{{ failure }}"
            refused: "{{ [half is failed, unknown is failed] }}"
            core: "{{ q('config', 'DEFAULT_KEEP_REMOTE_FILES', 'DEFAULT_SYSLOG_FACILITY', 'DEFAULT_JINJA2_NATIVE', 'DEFAULT_UNDEFINED_VAR_BEHAVIOR', 'DEFAULT_SELINUX_SPECIAL_FS', 'DEFAULT_LOG_FILTER', 'PERSISTENT_COMMAND_TIMEOUT', 'DEFAULT_NULL_REPRESENTATION') }}"
            path: "{{ lookup('config', 'DEFAULT_CALLBACK_PLUGIN_PATH') | last }}"
            shell: "{{ q('config', 'async_dir', 'system_tmpdirs', 'port', plugin_type='shell', plugin_name='sh', on_missing='skip') }}"
            ssh: "{{ q('config', 'reconnection_retries', 'remote_user', 'ssh_executable', 'timeout', plugin_type='connection', plugin_name='ssh') }}"
            sudo: "{{ q('config', 'become_user', 'become_flags', 'become_exe', plugin_type='become', plugin_name='sudo') }}"
            discovered: "{{ [discovered_interpreter_python | basename, ansible_facts.discovered_interpreter_python | basename, ansible_python.version.major] }}"
            localhost: "{{ hostvars.localhost.ansible_python_interpreter == ansible_playbook_python }}"
expect:
  exit: 0
  recap:
    h1: ok=5 changed=1 rescued=1 ignored=2
  files:
    log: |
      core:
      - false
      - LOG_LOCAL1
      - true
      - true
      -   - fuse
          - nfs
          - vboxsf
          - ramfs
          - 9p
          - vfat
      - []
      - 30
      - null
      discovered:
      - python3.14
      - python3.14
      - 3
      failure:
      - step 2
      - fail
      -   - true
          - 1 == 1
      -   - a
      -   - t
      - r
      - false
      - null
      - []
      - null
      localhost: true
      path: /usr/share/ansible/plugins/callback
      refused:
      - true
      - true
      shell:
      - /tmp/jobs
      -   - /var/tmp
          - /tmp
      ssh:
      - 3
      - null
      - ssh
      - 10
      sudo:
      - root
      - -H -S -n
      - sudo
