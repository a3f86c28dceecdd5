about: "apt on a local repository: versions, wildcards, virtual packages, .deb files, removal and failures."
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway, with-packages deb]
needs: [apt-get]
before: |
  cat /usr/sbin/policy-rc.d >/tmp/policy 2>&1 || :
after: |
  dpkg-query -W play-a play-b play-lib >installed.log; apt-mark showauto >>installed.log; cat /usr/sbin/policy-rc.d 2>&1 | cmp - /tmp/policy >>installed.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - {apt: {name: play-b}, check_mode: true, register: r01_check}
      - {apt: {name: [play-a=1.0, play-b]}, register: r02_first}
      - {apt: {name: "play-a=1.*,play-b:all"}, register: r03_again}
      - {apt: {name: play-a-virtual}, register: r04_old_provider}
      - {apt: {name: play-b-virtual}, register: r04_virtual}
      - {apt: {name: "play-a:{{ lookup('pipe', 'dpkg --print-architecture') }}"}, register: r04_with_architecture}
      - {apt: {name: play-a, state: latest}, register: r05_latest}
      - {package: {name: "play-[ab]", state: latest}, register: r06_latest_again}
      - {apt: {name: "play-a>=1.5"}, register: r07_at_least}
      - {apt: {name: play-a=1.0}, register: r08_downgrade_refused}
      - {apt: {name: play-a=1.0, allow_downgrade: true, install_recommends: false, policy_rc_d: 101}, register: r09_downgrade}
      - {dpkg_selections: {name: play-a, selection: hold}, register: r10_hold}
      - {dpkg_selections: {name: play-a, selection: hold}, register: r11_hold_again}
      - {dpkg_selections: {name: nope, selection: hold}, register: r12_hold_unknown}
      - {apt: {upgrade: dist}, register: r13_upgrade_held}
      - {dpkg_selections: {name: play-a, selection: install}}
      - {apt: {upgrade: true}, register: r14_upgrade}
      - {apt: {name: [play-a, nope]}, register: r15_unknown}
      - {apt: {name: play-a=9}, register: r16_unknown_version}
      - {apt: {name: "nope*"}, register: r17_unknown_pattern}
      - {apt: {name: a=1=2}, register: r18_two_versions}
      - {package: {name: [play-b, nope], state: absent, purge: true}, register: r19_remove}
      - {apt: {name: play-b, state: absent}, register: r20_remove_again}
      - {apt: {autoremove: true}, register: r21_autoremove}
      - {apt: {autoremove: true}, register: r22_autoremove_again}
      - {apt: {name: play-b, only_upgrade: true}, register: r23_only_upgrade}
      - {apt: {deb: /srv/deb/play-b_1.0_all.deb}, register: r24_deb}
      - {apt: {deb: /srv/deb/play-b_1.0_all.deb}, register: r25_deb_again}
      - {apt: {deb: /srv/deb/play-a_1.0_all.deb}, register: r26_deb_older}
      - {apt: {deb: /srv/deb/play-a_1.0_all.deb, state: absent}, register: r27_deb_absent}
      - {apt: {update_cache: true, cache_valid_time: 3600}, register: r28_fresh_cache}
      - {command: touch -d 2020-01-01 /var/lib/apt/lists}
      - {apt: {cache_valid_time: 3600}, register: r29_stale_cache}
      - {command: touch -d 2020-01-01 /var/lib/apt/lists}
      - {apt: {name: play-a, update_cache: true}, register: r30_with_cache}
      - {apt: {name: []}, register: r31_nothing}
      - {apt: {state: fixed}, register: r32_fixed}
      - {apt: {autoclean: true}, register: r33_autoclean}
      - {apt: {clean: true}, register: r34_clean}
      - {package_facts: {}}
      - {debug: {msg: "{{ ansible_facts.packages['play-a'] }}"}, register: r35_facts}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q('varnames', '^r[0-9]') | sort %}
            {% set result = lookup('vars', name) | dict2items | rejectattr('key', 'in', unstable) | items2dict %}
            {{ name }} {{ result | to_json(sort_keys=true) | regex_replace('Reading package lists[^"]*', 'OUTPUT') | regex_replace('/usr/bin/apt-get.* failed', 'COMMAND failed') }} {{ varying | select('in', lookup('vars', name)) | join(' ') }}
            {% endfor %}
        vars:
          varying: [stdout, stderr, diff, cache_update_time]
          unstable: "{{ varying + ['exception', 'warnings', 'deprecations', 'stdout_lines', 'stderr_lines'] }}"
        delegate_to: localhost
expect:
  exit: 0
  recap:
    h1: ok=42 changed=16 ignored=8
  files:
    installed.log: "play-a\t2.0\nplay-b\t1.0\nplay-lib\t1.0\nplay-lib\n"
    results.log: |
      r01_check {"cache_updated": false, "changed": true, "failed": false} stdout stderr diff cache_update_time
      r02_first {"cache_updated": false, "changed": true, "failed": false} stdout stderr diff cache_update_time
      r03_again {"cache_updated": false, "changed": false, "failed": false} cache_update_time
      r04_old_provider {"cache_updated": false, "changed": false, "failed": false} cache_update_time
      r04_virtual {"cache_updated": false, "changed": false, "failed": false} cache_update_time
      r04_with_architecture {"cache_updated": false, "changed": false, "failed": false} cache_update_time
      r05_latest {"cache_updated": false, "changed": true, "failed": false} stdout stderr diff cache_update_time
      r06_latest_again {"cache_updated": false, "changed": false, "failed": false} cache_update_time
      r07_at_least {"cache_updated": false, "changed": false, "failed": false} cache_update_time
      r08_downgrade_refused {"cache_updated": false, "changed": false, "failed": true, "msg": "'COMMAND failed: E: Packages were downgraded and -y was used without --allow-downgrades.\n", "rc": 100} stdout stderr cache_update_time
      r09_downgrade {"cache_updated": false, "changed": true, "failed": false} stdout stderr diff cache_update_time
      r10_hold {"after": "hold", "before": "install", "changed": true, "failed": false} 
      r11_hold_again {"after": "hold", "before": "hold", "changed": false, "failed": false} 
      r12_hold_unknown {"changed": false, "failed": true, "msg": "Failed to find package 'nope' to perform selection 'hold'."} 
      r13_upgrade_held {"changed": false, "failed": false, "msg": "OUTPUT"} stdout stderr
      r14_upgrade {"changed": true, "failed": false, "msg": "OUTPUT"} stdout stderr diff
      r15_unknown {"changed": false, "failed": true, "msg": "No package matching 'nope' is available"} 
      r16_unknown_version {"cache_updated": false, "changed": false, "failed": true, "msg": "no available installation candidate for play-a=9"} cache_update_time
      r17_unknown_pattern {"changed": false, "failed": true, "msg": "No package(s) matching 'nope*' available"} 
      r18_two_versions {"changed": false, "failed": true, "msg": "invalid package spec: a=1=2"} 
      r19_remove {"changed": true, "failed": false} stdout stderr diff
      r20_remove_again {"changed": false, "failed": false} 
      r21_autoremove {"changed": true, "failed": false} stdout stderr diff
      r22_autoremove_again {"changed": false, "failed": false} stdout stderr diff
      r23_only_upgrade {"cache_updated": false, "changed": false, "failed": false} cache_update_time
      r24_deb {"changed": true, "failed": false} stdout stderr diff
      r25_deb_again {"changed": false, "failed": false} stdout stderr diff
      r26_deb_older {"changed": false, "failed": true, "msg": "A later version is already installed"} 
      r27_deb_absent {"changed": false, "failed": true, "msg": "deb only supports state=present"} 
      r28_fresh_cache {"cache_updated": false, "changed": false, "failed": false} cache_update_time
      r29_stale_cache {"cache_updated": true, "changed": true, "failed": false} cache_update_time
      r30_with_cache {"cache_updated": true, "changed": false, "failed": false} cache_update_time
      r31_nothing {"cache_updated": false, "changed": false, "failed": false} cache_update_time
      r32_fixed {"cache_updated": false, "changed": false, "failed": false} cache_update_time
      r33_autoclean {"changed": true, "failed": false} stdout stderr diff
      r34_clean {"changed": true, "failed": false, "msg": ""} stdout stderr diff
      r35_facts {"changed": false, "failed": false, "msg": [{"arch": "all", "category": "misc", "name": "play-a", "origin": "", "source": "apt", "version": "2.0"}]} 
