about: "Modules and their boot-time files. A script stands in for modprobe, which would change the kernel."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
before: |
  install modprobe /usr/local/sbin/modprobe
  mkdir -p /lib/modules/$(uname -r) /run/proc; echo kernel/built_in.ko > /lib/modules/$(uname -r)/modules.builtin
  touch /run/proc/modules
  mkdir /run/real; mount -t proc proc /run/real; mount -o remount,bind,ro /run/real
  for entry in /run/real/*; do [ -e /run/proc/${entry##*/} ] || ln -s $entry /run/proc; done; mount --bind /run/proc /proc
after: |
  tail -n+1 /proc/modules /etc/modules-load.d/{dummy,other-one}.conf /etc/modprobe.d/{dummy,other-one}.conf > state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - modprobe: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {name: dummy}
      - modprobe: "{{ item }}"
        register: r2
        loop:
        - {name: dummy, params: "a=1 b=2", persistent: present}
        - {name: dummy, params: "a=1 b=2", persistent: present}
        - {name: dummy, params: "a=3", persistent: present}
        - {name: other-one, persistent: present}
        - {name: other-one, state: absent, persistent: absent}
        - {name: other-one, state: absent, persistent: absent}
        - {name: built_in}
        - {name: nope}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines]
  modprobe: |
    #!/bin/sh
    [ "$1" != -- ] || shift
    case $1 in
      -r) shift; [ "$1" != -- ] || shift; sed -i "/^$(echo "$1" | tr - _) /d" /proc/modules ;;
      -n) ;;
      nope) echo "modprobe: FATAL: Module nope not found" >&2; exit 1 ;;
      *) echo "$*" "-" | tr - _ >> /proc/modules ;;
    esac
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3 ignored=1
  files:
    results.log: |
      {"changed": true, "failed": false, "name": "dummy", "params": "", "state": "present"}
      {"changed": true, "failed": false, "name": "dummy", "params": "a=1 b=2", "state": "present"}
      {"changed": false, "failed": false, "name": "dummy", "params": "a=1 b=2", "state": "present"}
      {"changed": true, "failed": false, "name": "dummy", "params": "a=3", "state": "present"}
      {"changed": true, "failed": false, "name": "other-one", "params": "", "state": "present"}
      {"changed": true, "failed": false, "name": "other-one", "params": "", "state": "absent"}
      {"changed": false, "failed": false, "name": "other-one", "params": "", "state": "absent"}
      {"changed": false, "failed": false, "name": "built_in", "params": "", "state": "present"}
      {"changed": false, "failed": true, "msg": "modprobe: FATAL: Module nope not found\n", "name": "nope", "params": "", "rc": 1, "state": "present", "stderr": "modprobe: FATAL: Module nope not found\n", "stdout": ""}
    state.log: |
      ==> /proc/modules <==
      dummy a=1 b=2 _

      ==> /etc/modules-load.d/dummy.conf <==
      dummy

      ==> /etc/modules-load.d/other-one.conf <==
      #other-one

      ==> /etc/modprobe.d/dummy.conf <==
      options dummy a=3
