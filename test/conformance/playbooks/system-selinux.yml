about: "The SELinux settings of a host on which it is off."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
before: |
  mkdir -p /etc/selinux/mls/policy; cp config /etc/selinux
after: |
  cp /etc/selinux/config .
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - selinux: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {state: permissive, policy: default}
      - selinux: "{{ item }}"
        register: r2
        loop:
        - {state: disabled}
        - {state: permissive, policy: mls}
        - {state: permissive, policy: mls}
        - {state: permissive, policy: nope}
        - {state: enforcing}
        - {configfile: ./nope, state: disabled}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines]
  config: |
    # note
    SELINUX=disabled
    SELINUXTYPE=default
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3 ignored=1
  files:
    config: |
      # note
      SELINUX=permissive
      SELINUXTYPE=mls
    results.log: |
      {"changed": true, "configfile": "/etc/selinux/config", "failed": false, "msg": "Config SELinux state changed from 'disabled' to 'permissive'", "policy": "default", "reboot_required": true, "state": "permissive"}
      {"changed": false, "configfile": "/etc/selinux/config", "failed": false, "msg": "", "policy": "default", "reboot_required": false, "state": "disabled"}
      {"changed": true, "configfile": "/etc/selinux/config", "failed": false, "msg": "Running SELinux policy changed from 'default' to 'mls', SELinux policy configuration in '/etc/selinux/config' changed from 'default' to 'mls', Config SELinux state changed from 'disabled' to 'permissive'", "policy": "mls", "reboot_required": true, "state": "permissive"}
      {"changed": false, "configfile": "/etc/selinux/config", "failed": false, "msg": "", "policy": "mls", "reboot_required": true, "state": "permissive"}
      {"changed": false, "failed": true, "msg": "Policy nope does not exist in /etc/selinux/"}
      {"changed": false, "failed": true, "msg": "Policy is required if state is not 'disabled'"}
      {"changed": false, "details": "Please install SELinux-policy package, if this package is not installed previously.", "failed": true, "msg": "Unable to find file ./nope"}
