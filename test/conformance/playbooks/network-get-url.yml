about: "get_url against a loopback server: conditional requests, checksums, logins, TLS, proxies and failures."
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway, with-web]
needs: [curl, openssl]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - {get_url: {url: "http://localhost:8080/hello", dest: out/a}, check_mode: true, register: r01_check}
      - {get_url: {url: "http://localhost:8080/hello", dest: out/a, mode: "0640"}, register: r02_first}
      - {get_url: {url: "http://localhost:8080/hello", dest: out/a}, register: r03_again}
      - {get_url: {url: "http://localhost:8080/hello", dest: out/a, mode: "0600"}, register: r04_new_mode}
      - {get_url: {url: "http://localhost:8080/hello", dest: out/a, force: true}, register: r05_forced}
      - {get_url: {url: "http://localhost:8080/hello", dest: out/a, checksum: "sha1:http://localhost:8080/sums"}, register: r06_sum_matches}
      - {get_url: {url: "http://localhost:8080/hello", dest: out/old, checksum: "md5:B1946AC92492D2347C6235B4D2611184", backup: true}, register: r07_sum_differs}
      - {get_url: {url: "http://localhost:8080/hello", dest: out/b, checksum: "md5:00"}, register: r08_sum_wrong}
      - {get_url: {url: "http://localhost:8080/hello", dest: out/b, checksum: "abc"}, register: r09_sum_malformed}
      - {get_url: {url: "http://localhost:8080/named", dest: out/b, checksum: "sha1:http://localhost:8080/sums"}, register: r10_sum_unlisted}
      - {get_url: {url: "http://localhost:8080/hello?x=1", dest: out}, register: r11_folder}
      - {get_url: {url: "http://localhost:8080/named", dest: out/}, register: r12_folder_named}
      - {get_url: {url: "http://localhost:8080/zipped", dest: out/zipped}, register: r13_zipped}
      - {get_url: {url: "http://localhost:8080/moved", dest: out/moved, headers: {X-Note: 'a "b" \c'}}, register: r14_moved}
      - {get_url: {url: "http://localhost:8080/private", dest: out/private, username: ann, password: 'pa"ss word'}, register: r15_login}
      - {get_url: {url: "http://localhost:8080/nope", dest: out/b}, register: r16_missing}
      - {get_url: {url: "http://localhost:8080/hello", dest: nope/b}, register: r17_no_folder}
      - {get_url: {url: "http://localhost:1/", dest: out/b}, register: r18_refused}
      - {get_url: {url: "https://localhost:8443/hello", dest: out/tls, validate_certs: false}, register: r19_unchecked}
      - {get_url: {url: "http://localhost:1/x", dest: out/proxied}, environment: {http_proxy: "http://127.0.0.1:8081"}, register: r20_proxied}
      - {get_url: {url: "file://{{ playbook_dir }}/out/a", dest: out/local}, register: r21_local}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q('varnames', '^r[0-9]') | sort %}
            {% set result = lookup('vars', name) | dict2items | rejectattr('key', 'in', unstable) | items2dict %}
            {{ name }} {{ result | to_json(sort_keys=true) | regex_replace('for /\\S+ did', 'for FILE did') }} {{ varying | select('in', lookup('vars', name)) | join(' ') }}
            {% endfor %}
        vars:
          varying: [src, elapsed]
          unstable: "{{ varying + ['exception', 'warnings', 'deprecations', 'stdout_lines', 'stderr_lines'] }}"
        delegate_to: localhost
  out/old: |
    old
expect:
  exit: 1
