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
      - {apt_key: {id: "1234567812345678", file: /srv/signing-key.asc}, register: wrong, changed_when: false}
      - {debug: {var: wrong.msg}, register: r18_key_wrong}
      - {apt_key: {id: xyz}, register: r19_key_bad_id}
      - {debconf: {name: play-a, question: play-a/q, vtype: boolean, value: true}, register: r20_answer}
      - {debconf: {name: play-a, question: play-a/q, vtype: boolean, value: "True"}, register: r21_answer_again}
      - {debconf: {name: play-a, question: play-a/m, vtype: multiselect, value: [b, a]}, diff: true, register: r22_choices}
      - {debconf: {name: play-a, question: play-a/m, vtype: multiselect, value: [a, b]}, register: r23_choices_again}
      - {debconf: {name: play-a, question: play-a/m, vtype: multiselect, value: [c, a]}, register: r23_choices_replaced}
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
  exit: 0
  recap:
    h1: ok=30 changed=19 ignored=3
  files:
    keys.log: |
      my-repo-1.asc
      1
    results.log: |
      r01_check {"changed": true, "diff": [{"after": "deb http://localhost:8080/x stable main\n", "after_header": "/etc/apt/sources.list.d/localhost_8080_x.list", "before": "", "before_header": "/dev/null"}], "failed": false, "repo": "deb http://localhost:8080/x stable main", "sources_added": ["/etc/apt/sources.list.d/localhost_8080_x.list"], "sources_removed": [], "state": "present"} 
      r02_add {"changed": true, "diff": [], "failed": false, "repo": "deb  [trusted=yes] http://ann@localhost:8080/deb ./", "sources_added": ["/etc/apt/sources.list.d/localhost_8080_deb.list"], "sources_removed": [], "state": "present"} 
      r03_again {"changed": false, "diff": [], "failed": false, "repo": "deb [trusted=yes] http://ann@localhost:8080/deb ./", "sources_added": [], "sources_removed": [], "state": "present"} 
      r04_named {"changed": true, "diff": [], "failed": false, "repo": "deb-src http://localhost/a b c # why", "sources_added": ["/etc/apt/sources.list.d/named.list"], "sources_removed": [], "state": "present"} 
      r05_enable {"changed": true, "diff": [], "failed": false, "repo": "deb http://localhost/off b c", "sources_added": [], "sources_removed": [], "state": "present"} 
      r06_remove {"changed": true, "diff": [], "failed": false, "repo": "deb http://localhost/gone b c", "sources_added": [], "sources_removed": ["/etc/apt/sources.list.d/gone.list"], "state": "absent"} 
      r07_invalid {"changed": false, "failed": true, "msg": "Invalid repository string: nonsense"} 
      r08_stanza {"changed": true, "dest": "/etc/apt/sources.list.d/my-repo-1.sources", "failed": false, "gid": 0, "group": "root", "key_filename": "/etc/apt/keyrings/my-repo-1.asc", "mode": "0644", "owner": "root", "repo": "Architectures: amd64\nBy-Hash: yes\nComponents: c d\nDate-Max-Future: 5\nEnabled: no\nInrelease-Path: x\nX-Repolib-Name: My Repo_1\nPdiffs: no\nSigned-By: /etc/apt/keyrings/my-repo-1.asc\nSuites: b\nTypes: deb deb-src\nURIs: http://localhost/a\n", "size": 233, "state": "file", "uid": 0} 
      r09_inline {"changed": true, "dest": "/etc/apt/sources.list.d/inline.sources", "failed": false, "gid": 0, "group": "root", "key_filename": null, "mode": "0644", "owner": "root", "repo": "Enabled: no\nX-Repolib-Name: inline\nSigned-By:\n    -----BEGIN PGP PUBLIC KEY BLOCK-----\n    .\n    abc\n    -----END PGP PUBLIC KEY BLOCK-----\nSuites: b\nTypes: deb\nURIs: http://localhost/a\n", "size": 186, "state": "file", "uid": 0} 
      r10_path {"changed": true, "dest": "/etc/apt/sources.list.d/path.sources", "failed": false, "gid": 0, "group": "root", "key_filename": "/srv/signing-key.asc", "mode": "0644", "owner": "root", "repo": "X-Repolib-Name: path\nSigned-By: /srv/signing-key.asc\nSuites: b\nTypes: deb\nURIs: http://localhost/a\n", "size": 99, "state": "file", "uid": 0} 
      r11_path_again {"changed": false, "dest": "/etc/apt/sources.list.d/path.sources", "failed": false, "gid": 0, "group": "root", "key_filename": "/srv/signing-key.asc", "mode": "0644", "owner": "root", "repo": "X-Repolib-Name: path\nSigned-By: /srv/signing-key.asc\nSuites: b\nTypes: deb\nURIs: http://localhost/a\n", "size": 99, "state": "file", "uid": 0} 
      r12_path_absent {"changed": true, "dest": "/etc/apt/sources.list.d/path.sources", "failed": false, "key_filename": "/etc/apt/keyrings/path.gpg", "repo": null} 
      r13_key_check {"before": [], "changed": true, "failed": false, "fp": "7D77C2F3A8960CD2", "id": "7D77C2F3A8960CD2", "key_id": "7D77C2F3A8960CD2", "short_id": "A8960CD2"} 
      r14_key {"after": ["7D77C2F3A8960CD2"], "before": [], "changed": true, "failed": false, "fp": "7D77C2F3A8960CD2", "id": "7D77C2F3A8960CD2", "key_id": "7D77C2F3A8960CD2", "short_id": "A8960CD2"} 
      r15_key_again {"before": ["A8960CD2"], "changed": false, "failed": false, "fp": "A8960CD2", "id": "0xa8960cd2", "key_id": "A8960CD2", "short_id": "A8960CD2"} 
      r16_key_absent {"after": [], "before": ["7D77C2F3A8960CD2"], "changed": true, "failed": false, "fp": "7D77C2F3A8960CD2", "id": "7BEC6D8EC42D64BD79E3D5597D77C2F3A8960CD2", "key_id": "7BEC6D8EC42D64BD79E3D5597D77C2F3A8960CD2", "short_id": "A8960CD2"} 
      r17_keyring {"after": ["7D77C2F3A8960CD2"], "before": [], "changed": true, "failed": false, "fp": "7D77C2F3A8960CD2", "id": "7D77C2F3A8960CD2", "key_id": "7D77C2F3A8960CD2", "short_id": "A8960CD2"} 
      r18_key_wrong {"changed": false, "failed": false, "wrong.msg": "apt-key did not return an error, but failed to add the key (check that the id is correct and *not* a subkey)"} 
      r19_key_bad_id {"changed": false, "failed": true, "id": "xyz", "msg": "Invalid key_id"} 
      r20_answer {"changed": true, "current": {"play-a/q": "true"}, "diff": {}, "failed": false, "msg": "", "previous": {"play-a/q": ""}} 
      r21_answer_again {"changed": false, "current": {"play-a/q": "true"}, "failed": false, "msg": ""} 
      r22_choices {"changed": true, "current": {"play-a/m": "b, a"}, "diff": {"after": {"play-a/m": "b, a", "play-a/q": "true"}, "before": {"play-a/m": "", "play-a/q": "true"}}, "failed": false, "msg": "", "previous": {"play-a/m": "", "play-a/q": "true"}} 
      r23_choices_again {"changed": false, "current": {"play-a/m": "b, a", "play-a/q": "true"}, "failed": false, "msg": ""} 
      r23_choices_replaced {"changed": true, "current": {"play-a/m": "a, c"}, "diff": {}, "failed": false, "msg": "", "previous": {"play-a/m": "b, a"}} 
      r24_password {"changed": true, "current": {"play-a/p": "two words"}, "diff": {}, "failed": false, "msg": "", "previous": {"play-a/m": "a, c", "play-a/p": "", "play-a/q": "true"}} 
      r25_password_again {"changed": false, "current": {"play-a/m": "a, c", "play-a/p": "(password omitted)", "play-a/q": "true"}, "failed": false, "msg": ""} 
      r26_answers {"changed": false, "current": {"play-a/m": "a, c", "play-a/p": "(password omitted)", "play-a/q": "true"}, "failed": false, "msg": ""} 
    sources/: folder
    sources/inline.sources: |
      Enabled: no
      X-Repolib-Name: inline
      Signed-By:
          -----BEGIN PGP PUBLIC KEY BLOCK-----
          .
          abc
          -----END PGP PUBLIC KEY BLOCK-----
      Suites: b
      Types: deb
      URIs: http://localhost/a
    sources/localhost_8080_deb.list: |
      deb [trusted=yes] http://ann@localhost:8080/deb ./
    sources/my-repo-1.sources: |
      Architectures: amd64
      By-Hash: yes
      Components: c d
      Date-Max-Future: 5
      Enabled: no
      Inrelease-Path: x
      X-Repolib-Name: My Repo_1
      Pdiffs: no
      Signed-By: /etc/apt/keyrings/my-repo-1.asc
      Suites: b
      Types: deb deb-src
      URIs: http://localhost/a
    sources/named.list: |
      deb-src http://localhost/a b c
    sources/off.list: |
      # Notes
      deb http://localhost/off b c
  modes:
    sources/named.list: '0600'
