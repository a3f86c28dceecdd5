about: "apt_repository, deb822_repository, apt_key and debconf: first run, second run, check mode and failures."
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway, with-web, with-packages deb]
needs: [apt-key, gpg, debconf-get-selections]
before: |
  rm -f /etc/apt/trusted.gpg /etc/apt/trusted.gpg.d/* /etc/apt/keyrings/*
  printf '# Notes\n# deb http://localhost/off b c\n' >/etc/apt/sources.list.d/off.list
  echo 'deb http://localhost/gone b c' >/tmp/gone.list
after: |
  cp -rp /etc/apt/sources.list.d sources; ls /etc/apt/keyrings >keys.log; apt-key list 2>/dev/null | grep -c Lab >>keys.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - {apt_repository: {repo: "deb http://localhost:8080/x stable main"}, check_mode: true, diff: true, register: r01_check}
      - {apt_repository: {repo: "deb  [trusted=yes] http://ann@localhost:8080/deb ./"}, register: r02_add}
      - {apt_repository: {repo: "deb [trusted=yes] http://ann@localhost:8080/deb ./"}, register: r03_again}
      - {apt_repository: {repo: "deb-src http://localhost/a b c # why", filename: named, mode: "0600", update_cache: false}, register: r04_named}
      - {apt_repository: {repo: "deb http://localhost/off b c", update_cache: false}, register: r05_enable}
      - {command: cp /tmp/gone.list /etc/apt/sources.list.d}
      - {apt_repository: {repo: "deb http://localhost/gone b c", state: absent, update_cache: false}, register: r06_remove}
      - {apt_repository: {repo: nonsense}, register: r07_invalid}
      - {deb822_repository: {name: My Repo_1, uris: "http://localhost/a", suites: [b], components: [c, d], types: [deb, deb-src], enabled: false, by_hash: true, pdiffs: false, date_max_future: 5, inrelease_path: x, architectures: amd64, signed_by: "http://localhost:8080/signing-key.asc"}, register: r08_stanza}
      - {deb822_repository: {name: inline, uris: "http://localhost/a", suites: b, enabled: false, signed_by: "-----BEGIN PGP PUBLIC KEY BLOCK-----\n\nabc\n-----END PGP PUBLIC KEY BLOCK-----\n"}, register: r09_inline}
      - {deb822_repository: {name: path, uris: "http://localhost/a", suites: b, signed_by: /srv/signing-key.asc}, register: r10_path}
      - {deb822_repository: {name: path, uris: "http://localhost/a", suites: b, signed_by: /srv/signing-key.asc}, register: r11_path_again}
      - {deb822_repository: {name: path, state: absent}, register: r12_path_absent}
      - {apt_key: {url: "http://localhost:8080/signing-key.asc"}, check_mode: true, register: r13_key_check}
      - {apt_key: {url: "http://localhost:8080/signing-key.asc"}, register: r14_key}
      - {apt_key: {id: "0xa8960cd2", file: /srv/signing-key.asc}, register: r15_key_again}
      - {apt_key: {id: 7BEC6D8EC42D64BD79E3D5597D77C2F3A8960CD2, state: absent}, register: r16_key_absent}
      - {apt_key: {data: "{{ lookup('file', '/srv/signing-key.asc') }}", keyring: /etc/apt/trusted.gpg.d/lab.gpg}, register: r17_keyring}
      - {apt_key: {id: "1234567812345678", file: /srv/signing-key.asc}, register: r18_key_wrong}
      - {apt_key: {id: xyz}, register: r19_key_bad_id}
      - {debconf: {name: play-a, question: play-a/q, vtype: boolean, value: true}, register: r20_answer}
      - {debconf: {name: play-a, question: play-a/q, vtype: boolean, value: "True"}, register: r21_answer_again}
      - {debconf: {name: play-a, question: play-a/m, vtype: multiselect, value: [b, a]}, diff: true, register: r22_choices}
      - {debconf: {name: play-a, question: play-a/m, vtype: multiselect, value: [a, b]}, register: r23_choices_again}
      - {debconf: {name: play-a, question: play-a/p, vtype: password, value: two words}, register: r24_password}
      - {debconf: {name: play-a, question: play-a/p, vtype: password, value: two words}, register: r25_password_again}
      - {debconf: {name: play-a}, register: r26_answers}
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
    keys.log: |
      0
    sources/: folder
    sources/off.list: |
      # Notes
      # deb http://localhost/off b c
