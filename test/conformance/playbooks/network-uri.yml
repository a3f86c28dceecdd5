about: "uri against a loopback server: bodies, redirects, logins, cookies, files, TLS and failures."
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway, with-web]
needs: [curl, openssl]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - {uri: {url: "http://localhost:8080/hello", return_content: true}, register: r01_get}
      - {uri: {url: "http://localhost:8080/hello", method: head}, register: r02_head}
      - {uri: {url: "http://localhost:8080/echo?a=[1]", method: POST, body_format: json, body: {b: [1, é], a: null}}, register: r03_json}
      - {uri: {url: "http://localhost:8080/echo", method: PUT, body_format: form-urlencoded, body: {a: x y*, b: [1, 2]}}, register: r04_form}
      - {uri: {url: "http://localhost:8080/echo", method: POST, body: "@a\nb", headers: {Cookie: a=1}, http_agent: me}, register: r05_raw}
      - {uri: {url: "http://localhost:8080/echo", method: POST, src: up.txt, headers: {Content-Type: text/plain}}, register: r06_src}
      - {uri: {url: "http://localhost:8080/echo", method: POST, src: files/up.txt, remote_src: true}, register: r07_remote_src}
      - {uri: {url: "http://localhost:8080/echo", method: POST, body_format: form-multipart, body: {a: b, c: {content: d, filename: e.txt}, f: {filename: up.txt, mime_type: a/b}}}, register: r08_multipart}
      - {uri: {url: "http://localhost:8080/moved", user: ann, password: secret-word, force_basic_auth: true, unredirected_headers: [authorization]}, register: r09_moved}
      - {uri: {url: "http://localhost:8080/moved", method: POST, status_code: [302]}, register: r10_not_followed}
      - {uri: {url: "http://localhost:8080/moved", method: POST, body: x, follow_redirects: all}, register: r11_followed}
      - {uri: {url: "http://localhost:8080/cookies"}, register: r12_cookies}
      - {uri: {url: "http://localhost:8080/private", user: ann, password: 'pa"ss word'}, register: r13_login}
      - {uri: {url: "http://localhost:8080/private"}, register: r14_no_login}
      - {uri: {url: "http://localhost:8080/broken", return_content: true}, register: r15_broken}
      - {uri: {url: "http://localhost:8080/nope", status_code: "200,404"}, register: r16_expected}
      - {uri: {url: "http://localhost:1/"}, register: r17_refused}
      - {uri: {url: "http://localhost:8080/hello", dest: saved, mode: "0600"}, register: r18_dest}
      - {uri: {url: "http://localhost:8080/hello", dest: saved, status_code: [200, 304]}, register: r19_dest_again}
      - {uri: {url: "http://localhost:8080/hello", creates: saved}, register: r20_creates}
      - {uri: {url: "http://localhost:8080/hello", removes: nope}, register: r21_removes}
      - {uri: {url: "http://localhost:8080/hello"}, check_mode: true, register: r22_check}
      - {uri: {url: "https://localhost:8443/hello", ca_path: /srv/tls/cert.pem}, register: r23_trusted}
      - {uri: {url: "https://localhost:8443/hello"}, register: untrusted}
      - {debug: {msg: "{{ [untrusted.status, 'CERTIFICATE_VERIFY_FAILED' in untrusted.msg] }}"}, register: r24_untrusted}
      - {uri: {url: "http://localhost:8080/hello", method: "a b"}, register: r25_bad_method}
      - {uri: {url: nope}, register: r26_bad_url}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q('varnames', '^r[0-9]') | sort %}
            {% set result = lookup('vars', name) | dict2items | rejectattr('key', 'in', unstable) | items2dict %}
            {{ name }} {{ result | to_json(sort_keys=true) }} {{ varying | select('in', lookup('vars', name)) | join(' ') }}
            {% endfor %}
        vars:
          varying: [elapsed, content_length]
          unstable: "{{ varying + ['exception', 'warnings', 'deprecations', 'stdout_lines', 'stderr_lines'] }}"
        delegate_to: localhost
  files/up.txt: |
    up
expect:
  exit: 1
