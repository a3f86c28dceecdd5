about: "dnf, yum_repository and rpm_key with real dnf and rpm on a local repository."
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway, with-web, with-packages rpm]
needs: [dnf, rpmbuild, createrepo_c]
before: |
  rm -f ~/.rpmmacros
after: |
  rpm -qa | sort >installed.log; cp -rp /etc/yum.repos.d repos
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - {dnf: {use_backend: dnf4, name: play-b}, check_mode: true, register: r01_check}
      - {dnf: {use_backend: dnf4, name: [play-a-1.0, play-b]}, register: r02_first}
      - {yum: {use_backend: dnf4, name: "play-a, play-lib-virtual", state: installed}, register: r03_again}
      - {dnf: {use_backend: dnf4, list: play-a}, register: r04_list}
      - {dnf: {use_backend: dnf4, name: play-a, state: latest}, register: r05_latest}
      - {dnf: {use_backend: dnf4, name: "*", state: latest}, register: r06_latest_again}
      - {dnf: {use_backend: dnf4, name: play-a-1.0}, register: r07_older}
      - {package: {name: play-a-1.0, allow_downgrade: true, use: dnf, state: present}, register: r08_downgrade}
      - {dnf: {use_backend: dnf4, name: nope}, register: r09_unknown}
      - {dnf: {use_backend: dnf4, name: [play-b, nope], state: absent, autoremove: true}, register: r10_remove}
      - {dnf: {use_backend: dnf4, name: play-b, state: absent}, register: r11_remove_again}
      - {dnf: {use_backend: dnf4, name: play-b, state: latest, update_only: true}, register: r12_update_only}
      - {dnf: {use_backend: dnf4, name: /srv/rpm/noarch/play-lib-1.0-1.noarch.rpm, disable_gpg_check: true}, register: r13_file}
      - {dnf: {use_backend: dnf4, name: /srv/rpm/noarch/play-lib-1.0-1.noarch.rpm, disable_gpg_check: true}, register: r14_file_again}
      - {dnf: {use_backend: dnf4, update_cache: true}, register: r15_cache}
      - {package_facts: {manager: rpm}}
      - {debug: {msg: "{{ ansible_facts.packages }}"}, register: r16_facts}
      - {yum_repository: {name: one, file: two, description: One, baseurl: ["http://a", "http://b"], gpgcheck: true, enabled: false, exclude: [x, y], priority: 3, validate_certs: false}, register: r17_repo}
      - {yum_repository: {name: another, file: two, description: Another, metalink: "http://m"}, diff: true, register: r18_repo_beside}
      - {yum_repository: {name: another, file: two, description: Another, metalink: "http://m"}, register: r19_repo_again}
      - {yum_repository: {name: x, description: x}, register: r20_repo_no_url}
      - {yum_repository: {name: lab, state: absent}, register: r21_repo_absent}
      - {rpm_key: {key: "http://localhost:8080/signing-key.asc", fingerprint: 7BEC6D8EC42D64BD79E3D5597D77C2F3A8960CD2}, register: r22_key}
      - {rpm_key: {key: /srv/signing-key.asc}, register: r23_key_again}
      - {rpm_key: {key: "0xA8960CD2", state: absent}, register: r24_key_absent}
      - {rpm_key: {key: /srv/signing-key.asc, fingerprint: AAAA}, register: r25_key_wrong}
      - {rpm_key: {key: /nope}, register: r26_key_missing}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q('varnames', '^r[0-9]') | sort %}
            {% set result = lookup('vars', name) | dict2items | rejectattr('key', 'in', unstable) | items2dict %}
            {{ name }} {{ result | to_json(sort_keys=true) }} {{ varying | select('in', lookup('vars', name)) | join(' ') }}
            {% endfor %}
        vars:
          varying: []
          unstable: "{{ varying + ['diff', 'exception', 'warnings', 'deprecations', 'stdout_lines', 'stderr_lines'] }}"
        delegate_to: localhost
expect:
  exit: 0
  recap:
    h1: ok=28 changed=12 ignored=4
  files:
    installed.log: |
      play-a-1.0-1.noarch
      play-lib-1.0-1.noarch
    repos/: folder
    repos/two.repo: "[one]\nbaseurl = http://a\n\thttp://b\nenabled = 0\nexclude = x y\ngpgcheck = 1\nname = One\npriority = 3\nsslverify = 0\n\n[another]\nmetalink = http://m\nname = Another\n\n"
    results.log: |
      r01_check {"changed": true, "failed": false, "msg": "Check mode: No changes made, but would have if not in check mode", "rc": 0, "results": ["Installed: play-b-1.0-1.noarch", "Installed: play-lib-1.0-1.noarch"]} 
      r02_first {"changed": true, "failed": false, "msg": "", "rc": 0, "results": ["Installed: play-a-1.0-1.noarch", "Installed: play-b-1.0-1.noarch", "Installed: play-lib-1.0-1.noarch"]} 
      r03_again {"changed": false, "failed": false, "msg": "Nothing to do", "rc": 0, "results": []} 
      r04_list {"changed": false, "failed": false, "msg": "", "results": [{"arch": "noarch", "envra": "0:play-a-1.0-1.noarch", "epoch": "0", "name": "play-a", "nevra": "0:play-a-1.0-1.noarch", "release": "1", "repo": "@System", "version": "1.0", "yumstate": "installed"}, {"arch": "noarch", "envra": "0:play-a-1.0-1.noarch", "epoch": "0", "name": "play-a", "nevra": "0:play-a-1.0-1.noarch", "release": "1", "repo": "lab", "version": "1.0", "yumstate": "available"}, {"arch": "noarch", "envra": "0:play-a-2.0-1.noarch", "epoch": "0", "name": "play-a", "nevra": "0:play-a-2.0-1.noarch", "release": "1", "repo": "lab", "version": "2.0", "yumstate": "available"}]} 
      r05_latest {"changed": true, "failed": false, "msg": "", "rc": 0, "results": ["Installed: play-a-2.0-1.noarch", "Removed: play-a-1.0-1.noarch"]} 
      r06_latest_again {"changed": false, "failed": false, "msg": "Nothing to do", "rc": 0, "results": []} 
      r07_older {"changed": false, "failed": false, "msg": "Nothing to do", "rc": 0, "results": []} 
      r08_downgrade {"changed": true, "failed": false, "msg": "", "rc": 0, "results": ["Installed: play-a-1.0-1.noarch", "Removed: play-a-2.0-1.noarch"]} 
      r09_unknown {"changed": false, "failed": true, "failures": ["No package nope available."], "msg": "Failed to install some of the specified packages", "rc": 1, "results": []} 
      r10_remove {"changed": true, "failed": false, "msg": "", "rc": 0, "results": ["No match for argument: nope", "Removed: play-b-1.0-1.noarch", "Removed: play-lib-1.0-1.noarch"]} 
      r11_remove_again {"changed": false, "failed": false, "msg": "Nothing to do", "rc": 0, "results": ["No match for argument: play-b"]} 
      r12_update_only {"changed": false, "failed": false, "msg": "Nothing to do", "rc": 0, "results": ["Packages providing play-b not installed due to update_only specified"]} 
      r13_file {"changed": true, "failed": false, "msg": "", "rc": 0, "results": ["Installed /srv/rpm/noarch/play-lib-1.0-1.noarch.rpm", "Installed: play-lib-1.0-1.noarch"]} 
      r14_file_again {"changed": false, "failed": false, "msg": "Nothing to do", "rc": 0, "results": ["Installed /srv/rpm/noarch/play-lib-1.0-1.noarch.rpm"]} 
      r15_cache {"changed": false, "failed": false, "msg": "Cache updated", "rc": 0, "results": []} 
      r16_facts {"changed": false, "failed": false, "msg": {"play-a": [{"arch": "noarch", "epoch": "None", "name": "play-a", "release": "1", "source": "rpm", "version": "1.0"}], "play-lib": [{"arch": "noarch", "epoch": "None", "name": "play-lib", "release": "1", "source": "rpm", "version": "1.0"}]}} 
      r17_repo {"changed": true, "failed": false, "repo": "one", "state": "present"} 
      r18_repo_beside {"changed": true, "failed": false, "repo": "another", "state": "present"} 
      r19_repo_again {"changed": false, "failed": false, "repo": "another", "state": "present"} 
      r20_repo_no_url {"changed": false, "failed": true, "msg": "state is present but any of the following are missing: baseurl, mirrorlist, metalink"} 
      r21_repo_absent {"changed": true, "failed": false, "repo": "lab", "state": "absent"} 
      r22_key {"changed": true, "failed": false} 
      r23_key_again {"changed": false, "failed": false} 
      r24_key_absent {"changed": true, "failed": false} 
      r25_key_wrong {"changed": false, "failed": true, "msg": "The specified fingerprint, '{'AAAA'}', does not match any key fingerprints in '{'7BEC6D8EC42D64BD79E3D5597D77C2F3A8960CD2'}'"} 
      r26_key_missing {"changed": false, "failed": true, "msg": "Not a valid key /nope"} 
