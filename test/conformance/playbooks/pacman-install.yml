about: "pacman on a local repository."
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway, with-packages pacman]
needs: [pacman]
after: |
  pacman -Qd >installed.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - {pacman: {update_cache: true}, register: r01_cache}
      - {pacman: {name: play-b}, check_mode: true, register: r02_check}
      - {pacman: {name: [play-b]}, register: r03_first}
      - {pacman: {name: play-b}, register: r04_again}
      - {pacman: {name: /srv/pacman/play-a-1.0-1-any.pkg.tar.gz}, register: r05_file}
      - {pacman: {upgrade: true}, register: r06_upgrade}
      - {pacman: {upgrade: true}, register: r07_upgrade_again}
      - {pacman: {name: play-a, state: latest}, register: r08_latest}
      - {pacman: {name: play-a, reason: dependency, reason_for: all}, register: r09_reason}
      - {pacman: {name: nope}, register: r10_unknown}
      - {pacman: {name: play-b-group}, register: r11_group}
      - {pacman: {name: [play-b, nope], state: absent}, register: r12_remove}
      - {pacman: {name: play-b, state: absent}, register: r13_remove_again}
      - {package_facts: {manager: pacman}}
      - {debug: {msg: "{{ ansible_facts.packages['play-a'] | map(attribute='version') }}"}, register: r14_facts}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q('varnames', '^r[0-9]') | sort %}
            {% set result = lookup('vars', name) | dict2items | rejectattr('key', 'in', unstable) | items2dict %}
            {{ name }} {{ result | to_json(sort_keys=true) }} {{ varying | select('in', lookup('vars', name)) | join(' ') }}
            {% endfor %}
        vars:
          varying: [stdout, stderr, cmd]
          unstable: "{{ varying + ['exception', 'warnings', 'deprecations', 'stdout_lines', 'stderr_lines'] }}"
        delegate_to: localhost
expect:
  exit: 0
  recap:
    h1: ok=16 changed=8 ignored=1
  files:
    installed.log: |
      base-lib 1.0-1
      play-a 2.0-1
      play-lib 1.0-1
    results.log: |
      r01_cache {"cache_updated": true, "changed": true, "failed": false, "msg": "Updated package db"} stdout
      r02_check {"changed": true, "diff": {"after": "play-b-1.0-1\nplay-lib-1.0-1\n", "before": ""}, "failed": false, "msg": "Would have installed 2 packages", "packages": ["play-b", "play-lib"]} 
      r03_first {"changed": true, "diff": {"after": "play-b-1.0-1\nplay-lib-1.0-1\n", "before": ""}, "failed": false, "msg": "Installed 2 package(s)", "packages": ["play-b", "play-lib"]} stdout
      r04_again {"changed": false, "failed": false, "msg": "package(s) already installed", "packages": []} 
      r05_file {"changed": true, "diff": {"after": "play-a-1.0-1\n", "before": ""}, "failed": false, "msg": "Installed 1 package(s)", "packages": ["play-a"]} stdout
      r06_upgrade {"changed": true, "diff": {"after": "play-a-2.0-1\n", "before": "play-a-1.0-1\n"}, "failed": false, "msg": "System upgraded", "packages": ["play-a"]} stdout
      r07_upgrade_again {"changed": false, "failed": false, "msg": "Nothing to upgrade"} 
      r08_latest {"changed": false, "failed": false, "msg": "package(s) already installed", "packages": []} 
      r09_reason {"changed": true, "diff": {"after": "", "before": ""}, "failed": false, "msg": "Installed 1 package(s)", "packages": ["play-a"]} stdout
      r10_unknown {"changed": false, "failed": true, "msg": "Failed to list package nope", "rc": 1} stdout stderr cmd
      r11_group {"changed": false, "failed": false, "msg": "package(s) already installed", "packages": []} 
      r12_remove {"changed": true, "diff": {"after": "", "before": "play-b-1.0-1\n"}, "failed": false, "msg": "Removed 1 package(s)", "packages": ["play-b-1.0-1"]} stdout
      r13_remove_again {"changed": false, "failed": false, "msg": "package(s) already absent", "packages": []} 
      r14_facts {"changed": false, "failed": false, "msg": ["2.0-1"]} 
