about: "apk against a stand-in, since Debian does not package it."
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway]
before: |
  install apk /sbin/apk; mkdir -p /etc/apk; touch /etc/apk/world
after: |
  cp /etc/apk/world .
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - {apk: {name: [a, b]}, register: r01_first}
      - {apk: {name: a}, register: r02_again}
      - {apk: {name: nope}, register: r03_unknown}
      - {apk: {name: [a, c], state: absent}, register: r04_remove}
      - {apk: {name: a, state: absent}, register: r05_remove_again}
      - {apk: {update_cache: true}, register: r06_cache}
      - {apk: {upgrade: true}, register: r07_upgrade}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q('varnames', '^r[0-9]') | sort %}
            {% set result = lookup('vars', name) | dict2items | rejectattr('key', 'in', unstable) | items2dict %}
            {{ name }} {{ result | to_json(sort_keys=true) }} {{ varying | select('in', lookup('vars', name)) | join(' ') }}
            {% endfor %}
        vars:
          varying: []
          unstable: "{{ varying + ['exception', 'warnings', 'deprecations', 'stdout_lines', 'stderr_lines'] }}"
        delegate_to: localhost
  apk: |
    #!/bin/sh
    for word do
      case $word in
        -*) ;;
        add | del | info | update | upgrade | search) verb=$word ;;
        nope) [ $verb != add ] || { echo 'ERROR: unable to select packages:' >&2; exit 1; } ;;
        *) case $verb in
          add) echo "$word" >>/etc/apk/world; echo "(1/1) Installing $word (1.0-r0)" ;;
          del) sed -i "/^$word\$/d" /etc/apk/world; echo "(1/1) Purging $word (1.0-r0)" ;;
          info) grep -x "$word" /etc/apk/world || exit 1 ;;
        esac ;;
      esac
    done
    [ $verb = search ] || echo 'OK: 1 MiB in 1 packages'
expect:
  exit: 0
  recap:
    h1: ok=8 changed=4 ignored=1
  files:
    results.log: |
      r01_first {"changed": true, "failed": false, "msg": "installed ['a', 'b'] package(s)", "packages": ["a", "b"], "stderr": "", "stdout": "(1/1) Installing a (1.0-r0)\n(1/1) Installing b (1.0-r0)\nOK: 1 MiB in 1 packages\n"} 
      r02_again {"changed": false, "failed": false, "msg": "package(s) already installed"} 
      r03_unknown {"changed": false, "failed": true, "msg": "failed to install ['nope']", "packages": [], "stderr": "ERROR: unable to select packages:\n", "stdout": ""} 
      r04_remove {"changed": true, "failed": false, "msg": "removed ['a'] package(s)", "packages": ["a"], "stderr": "", "stdout": "(1/1) Purging a (1.0-r0)\nOK: 1 MiB in 1 packages\n"} 
      r05_remove_again {"changed": false, "failed": false, "msg": "package(s) already removed"} 
      r06_cache {"changed": true, "failed": false, "msg": "updated repository indexes", "stderr": "", "stdout": "OK: 1 MiB in 1 packages\n"} 
      r07_upgrade {"changed": false, "failed": false, "msg": "packages already upgraded", "packages": [], "stderr": "", "stdout": "OK: 1 MiB in 1 packages\n"} 
    world: |
      b
