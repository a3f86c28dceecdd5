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
          unstable: "{{ varying + ['exception', 'warnings', 'deprecations', 'stdout_lines', 'stderr_lines'] }}"
        delegate_to: localhost
expect:
  exit: 1
  files:
    installed.log: ""
    repos/: folder
    repos/lab.repo: |
      [lab]
      name=Lab
      baseurl=file:///srv/rpm
      gpgcheck=0
