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
      - {uri: {url: "http://localhost:8080/hello", method: HEAD, body: x, dest: "{{ playbook_dir }}/head.txt"}, register: r02_head_saved}
      - {uri: {url: "http://localhost:8080/echo", method: POST}, register: r02_no_body}
      - {uri: {url: "http://localhost:8080/a/../hello", status_code: [404]}, register: r02_dots_as_written}
      - {uri: {url: "http://localhost:8080/cyrillic", return_content: true}, register: r02_other_charset}
      - {uri: {url: "http://ann:word@localhost:8080/hello"}, register: r02_with_login}
      - {uri: {url: "http://localhost:8080/broken", status_code: [500]}, register: r02_wanted_error}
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
      - {uri: {url: "http://localhost:8080/digest", user: ann, password: 'pa"ss word'}, register: r14_digest}
      - {uri: {url: "https://localhost:1/hello", ca_path: /srv/tls/cert.pem}, environment: {https_proxy: "http://127.0.0.1:8081"}, register: r15_proxied}
      - {uri: {url: "http://localhost:8080/echo"}, environment: {NETRC: netrc}, register: r16_netrc}
      - {uri: {url: "http://localhost:8080/private"}, register: r17_no_login}
      - {uri: {url: "http://localhost:8080/broken", return_content: true}, register: r18_broken}
      - {uri: {url: "http://localhost:8080/nope", status_code: "200,404"}, register: r19_expected}
      - {uri: {url: "http://localhost:1/"}, register: r20_refused}
      - {uri: {url: "http://localhost:8080/hello", dest: "{{ playbook_dir }}/saved", mode: "0600"}, register: r21_dest}
      - {uri: {url: "http://localhost:8080/hello", dest: "{{ playbook_dir }}/saved", status_code: [200, 304]}, register: r22_dest_again}
      - {uri: {url: "http://localhost:8080/hello", creates: saved}, register: r23_creates}
      - {uri: {url: "http://localhost:8080/hello", removes: nope}, register: r24_removes}
      - {uri: {url: "http://localhost:8080/hello"}, check_mode: true, register: r25_check}
      - {uri: {url: "https://localhost:8443/hello", ca_path: /srv/tls/cert.pem}, register: r26_trusted}
      - {uri: {url: "https://localhost:8443/hello"}, register: untrusted}
      - {debug: {msg: "{{ [untrusted.status, 'CERTIFICATE_VERIFY_FAILED' in untrusted.msg] }}"}, register: r27_untrusted}
      - {uri: {url: "http://localhost:8080/hello", method: "a b"}, register: r28_bad_method}
      - {uri: {url: nope}, register: r29_bad_url}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q('varnames', '^r[0-9]') | sort %}
            {% set result = lookup('vars', name) | dict2items | rejectattr('key', 'in', unstable) | items2dict %}
            {{ name }} {{ result | to_json(sort_keys=true) | replace('"failed": false, ', '') }} {{ varying | select('in', lookup('vars', name)) | join(' ') }}
            {% endfor %}
        vars:
          varying: [elapsed, content_length]
          unstable: "{{ varying + ['exception', 'warnings', 'deprecations', 'stdout_lines', 'stderr_lines'] }}"
        delegate_to: localhost
  files/up.txt: |
    up
  netrc: |
    machine localhost login bob password secret
expect:
  exit: 0
  recap:
    h1: ok=36 changed=3 skipped=1 ignored=6
  files:
    head.txt: ''
    results.log: |
      r01_get {"changed": false, "connection": "close", "content": "hello\n", "content_type": "text/plain", "cookies": {}, "cookies_string": "", "last_modified": "Wed, 01 Jan 2020 00:00:00 GMT", "msg": "OK (6 bytes)", "redirected": false, "status": 200, "url": "http://localhost:8080/hello"} elapsed content_length
      r02_dots_as_written {"body": "no such page", "changed": false, "connection": "close", "msg": "HTTP Error 404: Not Found", "redirected": false, "status": 404, "url": "http://localhost:8080/a/../hello"} elapsed content_length
      r02_head {"changed": false, "connection": "close", "content_type": "text/plain", "cookies": {}, "cookies_string": "", "last_modified": "Wed, 01 Jan 2020 00:00:00 GMT", "msg": "OK (6 bytes)", "redirected": false, "status": 200, "url": "http://localhost:8080/hello"} elapsed content_length
      r02_head_saved {"changed": true, "connection": "close", "content_type": "text/plain", "cookies": {}, "cookies_string": "", "gid": 0, "group": "root", "last_modified": "Wed, 01 Jan 2020 00:00:00 GMT", "mode": "0644", "msg": "OK (6 bytes)", "owner": "root", "path": "$CASE/head.txt", "redirected": false, "size": 0, "state": "file", "status": 200, "uid": 0, "url": "http://localhost:8080/hello"} elapsed content_length
      r02_no_body {"changed": false, "connection": "close", "content_type": "application/json", "cookies": {}, "cookies_string": "", "json": {"agent": "ansible-httpget", "body": "", "method": "POST", "type": "", "url": "/echo"}, "msg": "OK (77 bytes)", "redirected": false, "status": 200, "url": "http://localhost:8080/echo"} elapsed content_length
      r02_other_charset {"changed": false, "connection": "close", "content": "\u0434\u0430", "content_type": "text/plain; charset=windows-1251", "cookies": {}, "cookies_string": "", "msg": "OK (2 bytes)", "redirected": false, "status": 200, "url": "http://localhost:8080/cyrillic"} elapsed content_length
      r02_wanted_error {"changed": false, "connection": "close", "content_type": "application/json", "json": {"error": 1.0}, "msg": "HTTP Error 500: Internal Server Error", "redirected": false, "status": 500, "url": "http://localhost:8080/broken"} elapsed content_length
      r02_with_login {"changed": false, "connection": "close", "content_type": "text/plain", "cookies": {}, "cookies_string": "", "last_modified": "Wed, 01 Jan 2020 00:00:00 GMT", "msg": "OK (6 bytes)", "redirected": true, "status": 200, "url": "http://localhost:8080/hello"} elapsed content_length
      r03_json {"changed": false, "connection": "close", "content_type": "application/json", "cookies": {}, "cookies_string": "", "json": {"agent": "ansible-httpget", "body": "{\"b\": [1, \"\\u00e9\"], \"a\": null}", "method": "POST", "type": "application/json", "url": "/echo?a=[1]"}, "msg": "OK (137 bytes)", "redirected": false, "status": 200, "url": "http://localhost:8080/echo?a=[1]"} elapsed content_length
      r04_form {"changed": false, "connection": "close", "content_type": "application/json", "cookies": {}, "cookies_string": "", "json": {"agent": "ansible-httpget", "body": "a=x+y%2A&b=1&b=2", "method": "PUT", "type": "application/x-www-form-urlencoded", "url": "/echo"}, "msg": "OK (125 bytes)", "redirected": false, "status": 200, "url": "http://localhost:8080/echo"} elapsed content_length
      r05_raw {"changed": false, "connection": "close", "content_type": "application/json", "cookies": {}, "cookies_string": "", "json": {"agent": "me", "body": "@a\nb", "cookie": "a=1", "method": "POST", "type": "application/x-www-form-urlencoded", "url": "/echo"}, "msg": "OK (117 bytes)", "redirected": false, "status": 200, "url": "http://localhost:8080/echo"} elapsed content_length
      r06_src {"changed": false, "connection": "close", "content_type": "application/json", "cookies": {}, "cookies_string": "", "json": {"agent": "ansible-httpget", "body": "up\n", "method": "POST", "type": "text/plain", "url": "/echo"}, "msg": "OK (91 bytes)", "redirected": false, "status": 200, "url": "http://localhost:8080/echo"} elapsed content_length
      r07_remote_src {"changed": false, "connection": "close", "content_type": "application/json", "cookies": {}, "cookies_string": "", "json": {"agent": "ansible-httpget", "body": "up\n", "method": "POST", "type": "application/x-www-form-urlencoded", "url": "/echo"}, "msg": "OK (114 bytes)", "redirected": false, "status": 200, "url": "http://localhost:8080/echo"} elapsed content_length
      r08_multipart {"changed": false, "connection": "close", "content_type": "application/json", "cookies": {}, "cookies_string": "", "json": {"agent": "ansible-httpget", "body": "--BOUNDARY\r\nContent-Type: text/plain\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\nb\r\n--BOUNDARY\r\nContent-Type: text/plain\r\nContent-Disposition: form-data; name=\"c\"; filename=\"e.txt\"\r\n\r\nd\r\n--BOUNDARY\r\nContent-Transfer-Encoding: base64\r\nContent-Type: a/b\r\nContent-Disposition: form-data; name=\"f\"; filename=\"up.txt\"\r\n\r\ndXAK\r\n\r\n--BOUNDARY--\r\n", "method": "POST", "type": "multipart/form-data; boundary=\"BOUNDARY\"", "url": "/echo"}, "msg": "OK (504 bytes)", "redirected": false, "status": 200, "url": "http://localhost:8080/echo"} elapsed content_length
      r09_moved {"changed": false, "connection": "close", "content_type": "application/json", "cookies": {}, "cookies_string": "", "json": {"agent": "ansible-httpget", "body": "", "method": "GET", "type": "", "url": "/echo"}, "msg": "OK (76 bytes)", "redirected": true, "status": 200, "url": "http://localhost:8080/echo"} elapsed content_length
      r10_not_followed {"body": "", "changed": false, "connection": "close", "location": "http://localhost:8080/echo", "msg": "HTTP Error 302: Found", "redirected": false, "status": 302, "url": "http://localhost:8080/moved"} elapsed content_length
      r11_followed {"changed": false, "connection": "close", "content_type": "application/json", "cookies": {}, "cookies_string": "", "json": {"agent": "ansible-httpget", "body": "", "method": "GET", "type": "", "url": "/echo"}, "msg": "OK (76 bytes)", "redirected": true, "status": 200, "url": "http://localhost:8080/echo"} elapsed content_length
      r12_cookies {"changed": false, "connection": "close", "cookies": {"a": "1", "b": "2"}, "cookies_string": "a=1; b=2", "msg": "OK (0 bytes)", "redirected": false, "set_cookie": "a=1; Path=/, b=2; HttpOnly", "status": 200, "url": "http://localhost:8080/cookies"} elapsed content_length
      r13_login {"changed": false, "connection": "close", "cookies": {}, "cookies_string": "", "msg": "OK (8 bytes)", "redirected": false, "status": 200, "url": "http://localhost:8080/private"} elapsed content_length
      r14_digest {"changed": false, "connection": "close", "cookies": {}, "cookies_string": "", "msg": "OK (8 bytes)", "redirected": false, "status": 200, "url": "http://localhost:8080/digest"} elapsed content_length
      r15_proxied {"changed": false, "connection": "close", "content_type": "text/plain", "cookies": {}, "cookies_string": "", "last_modified": "Wed, 01 Jan 2020 00:00:00 GMT", "msg": "OK (6 bytes)", "redirected": false, "status": 200, "url": "https://localhost:1/hello"} elapsed content_length
      r16_netrc {"changed": false, "connection": "close", "content_type": "application/json", "cookies": {}, "cookies_string": "", "json": {"agent": "ansible-httpget", "authorization": "Basic Ym9iOnNlY3JldA==", "body": "", "method": "GET", "type": "", "url": "/echo"}, "msg": "OK (117 bytes)", "redirected": false, "status": 200, "url": "http://localhost:8080/echo"} elapsed content_length
      r17_no_login {"changed": false, "connection": "close", "failed": true, "msg": "Status code was 401 and not [200]: HTTP Error 401: Unauthorized", "redirected": false, "status": 401, "url": "http://localhost:8080/private", "www_authenticate": "Basic realm=\"lab\""} elapsed content_length
      r18_broken {"changed": false, "connection": "close", "content": "{\"error\": 1.0}", "content_type": "application/json", "failed": true, "json": {"error": 1.0}, "msg": "Status code was 500 and not [200]: HTTP Error 500: Internal Server Error", "redirected": false, "status": 500, "url": "http://localhost:8080/broken"} elapsed content_length
      r19_expected {"body": "no such page", "changed": false, "connection": "close", "msg": "HTTP Error 404: Not Found", "redirected": false, "status": 404, "url": "http://localhost:8080/nope"} elapsed content_length
      r20_refused {"changed": false, "failed": true, "msg": "Status code was -1 and not [200]: Request failed: <urlopen error [Errno 111] Connection refused>", "redirected": false, "status": -1, "url": "http://localhost:1/"} elapsed
      r21_dest {"changed": true, "connection": "close", "content_type": "text/plain", "cookies": {}, "cookies_string": "", "gid": 0, "group": "root", "last_modified": "Wed, 01 Jan 2020 00:00:00 GMT", "mode": "0600", "msg": "OK (6 bytes)", "owner": "root", "path": "$CASE/saved", "redirected": false, "size": 6, "state": "file", "status": 200, "uid": 0, "url": "http://localhost:8080/hello"} elapsed content_length
      r22_dest_again {"body": "", "changed": false, "connection": "close", "gid": 0, "group": "root", "mode": "0600", "msg": "HTTP Error 304: Not Modified", "owner": "root", "path": "$CASE/saved", "redirected": false, "size": 6, "state": "file", "status": 304, "uid": 0, "url": "http://localhost:8080/hello"} elapsed content_length
      r23_creates {"changed": false, "stdout": "skipped, since 'saved' exists"} 
      r24_removes {"changed": false, "stdout": "skipped, since 'nope' does not exist"} 
      r25_check {"changed": false, "msg": "This action (uri) does not support check mode.", "skipped": true} 
      r26_trusted {"changed": false, "connection": "close", "content_type": "text/plain", "cookies": {}, "cookies_string": "", "last_modified": "Wed, 01 Jan 2020 00:00:00 GMT", "msg": "OK (6 bytes)", "redirected": false, "status": 200, "url": "https://localhost:8443/hello"} elapsed content_length
      r27_untrusted {"changed": false, "msg": [-1, true]} 
      r28_bad_method {"changed": false, "failed": true, "msg": "Parameter 'method' needs to be a single word in uppercase, like GET or POST."} 
      r29_bad_url {"changed": false, "failed": true, "msg": "unknown url type: 'nope'", "status": -1, "url": "nope"} 
    saved: |
      hello
  modes:
    saved: '0600'
