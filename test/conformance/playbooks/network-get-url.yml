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
            {{ name }} {{ result | to_json(sort_keys=true) | regex_replace('for /[^ ]+ did', 'for FILE did') }} {{ varying | select('in', lookup('vars', name)) | join(' ') }}
            {% endfor %}
        vars:
          varying: [src, elapsed]
          unstable: "{{ varying + ['exception', 'warnings', 'deprecations', 'stdout_lines', 'stderr_lines'] }}"
        delegate_to: localhost
  out/old: |
    old
expect:
  exit: 0
  recap:
    h1: ok=22 changed=12 ignored=6
  files:
    out/a: |
      hello
    out/given.txt: |
      named
    out/hello: |
      hello
    out/local: |
      hello
    out/moved: '{"method":"GET","url":"/echo","type":"","agent":"ansible-httpget","note":"a \"b\" \\c","body":""}'
    out/old: |
      hello
    out/old.BACKUP~: |
      old
    out/private: |
      welcome
    out/proxied: proxied http://localhost:1/x
    out/tls: |
      hello
    out/zipped: |
      unzipped
    results.log: |
      r01_check {"changed": true, "checksum_dest": null, "checksum_src": "da39a3ee5e6b4b0d3255bfef95601890afd80709", "dest": "out/a", "failed": false, "msg": "OK (6 bytes)", "url": "http://localhost:8080/hello"} src elapsed
      r02_first {"changed": true, "checksum_dest": null, "checksum_src": "f572d396fae9206628714fb2ce00f72e94f2258f", "dest": "out/a", "failed": false, "gid": 0, "group": "root", "md5sum": "b1946ac92492d2347c6235b4d2611184", "mode": "0640", "msg": "OK (6 bytes)", "owner": "root", "size": 6, "state": "file", "status_code": 200, "uid": 0, "url": "http://localhost:8080/hello"} src elapsed
      r03_again {"changed": false, "dest": "out/a", "failed": false, "gid": 0, "group": "root", "mode": "0640", "msg": "HTTP Error 304: Not Modified", "owner": "root", "size": 6, "state": "file", "status_code": 304, "uid": 0, "url": "http://localhost:8080/hello"} elapsed
      r04_new_mode {"changed": false, "dest": "out/a", "failed": false, "gid": 0, "group": "root", "mode": "0640", "msg": "HTTP Error 304: Not Modified", "owner": "root", "size": 6, "state": "file", "status_code": 304, "uid": 0, "url": "http://localhost:8080/hello"} elapsed
      r05_forced {"changed": false, "checksum_dest": "f572d396fae9206628714fb2ce00f72e94f2258f", "checksum_src": "f572d396fae9206628714fb2ce00f72e94f2258f", "dest": "out/a", "failed": false, "gid": 0, "group": "root", "md5sum": "b1946ac92492d2347c6235b4d2611184", "mode": "0640", "msg": "OK (6 bytes)", "owner": "root", "size": 6, "state": "file", "status_code": 200, "uid": 0, "url": "http://localhost:8080/hello"} src elapsed
      r06_sum_matches {"changed": false, "checksum_dest": null, "checksum_src": null, "dest": "out/a", "failed": false, "gid": 0, "group": "root", "mode": "0640", "msg": "file already exists", "owner": "root", "size": 6, "state": "file", "uid": 0, "url": "http://localhost:8080/hello"} elapsed
      r07_sum_differs {"backup_file": "out/old.BACKUP~", "changed": true, "checksum_dest": "281bac2b704617e807850e07e54bae3469f6a2e7", "checksum_src": "f572d396fae9206628714fb2ce00f72e94f2258f", "dest": "out/old", "failed": false, "gid": 0, "group": "root", "md5sum": "b1946ac92492d2347c6235b4d2611184", "mode": "0644", "msg": "OK (6 bytes)", "owner": "root", "size": 6, "state": "file", "status_code": 200, "uid": 0, "url": "http://localhost:8080/hello"} src elapsed
      r08_sum_wrong {"changed": false, "checksum_dest": null, "checksum_src": "f572d396fae9206628714fb2ce00f72e94f2258f", "dest": "out/b", "failed": true, "msg": "The checksum for FILE did not match 00; it was b1946ac92492d2347c6235b4d2611184.", "url": "http://localhost:8080/hello"} src elapsed
      r09_sum_malformed {"changed": false, "checksum_dest": null, "checksum_src": null, "dest": "out/b", "failed": true, "msg": "The checksum parameter has to be in format <algorithm>:<checksum>", "url": "http://localhost:8080/hello"} elapsed
      r10_sum_unlisted {"changed": false, "failed": true, "msg": "Unable to find a checksum for file 'named' in 'http://localhost:8080/sums'"} 
      r11_folder {"changed": true, "checksum_dest": null, "checksum_src": "f572d396fae9206628714fb2ce00f72e94f2258f", "dest": "out/hello", "failed": false, "gid": 0, "group": "root", "md5sum": "b1946ac92492d2347c6235b4d2611184", "mode": "0644", "msg": "OK (6 bytes)", "owner": "root", "size": 6, "state": "file", "status_code": 200, "uid": 0, "url": "http://localhost:8080/hello?x=1"} src elapsed
      r12_folder_named {"changed": true, "checksum_dest": null, "checksum_src": "d4d72ce35917e4c678a27583ca4c51617d2f69ae", "dest": "out/given.txt", "failed": false, "gid": 0, "group": "root", "md5sum": "add54a687c6aef45e63eed9cc9b65408", "mode": "0644", "msg": "OK (6 bytes)", "owner": "root", "size": 6, "state": "file", "status_code": 200, "uid": 0, "url": "http://localhost:8080/named"} src elapsed
      r13_zipped {"changed": true, "checksum_dest": null, "checksum_src": "eecb77800e2626a1689773a6556db106ae5bceef", "dest": "out/zipped", "failed": false, "gid": 0, "group": "root", "md5sum": "d138eb643a140315f3694f6e135da450", "mode": "0644", "msg": "OK (29 bytes)", "owner": "root", "size": 9, "state": "file", "status_code": 200, "uid": 0, "url": "http://localhost:8080/zipped"} src elapsed
      r14_moved {"changed": true, "checksum_dest": null, "checksum_src": "9806f4de71a8b216e32626973cfda1782deb2c3e", "dest": "out/moved", "failed": false, "gid": 0, "group": "root", "md5sum": "415d0a768fba27a76bec0efe3334e304", "mode": "0644", "msg": "OK (97 bytes)", "owner": "root", "size": 97, "state": "file", "status_code": 200, "uid": 0, "url": "http://localhost:8080/moved"} src elapsed
      r15_login {"changed": true, "checksum_dest": null, "checksum_src": "85fcd345dd2c8f9e3199adb5459a5e1dc2d4e76c", "dest": "out/private", "failed": false, "gid": 0, "group": "root", "md5sum": "0bb3c30dc72e63881db5005f1aa19ac3", "mode": "0644", "msg": "OK (8 bytes)", "owner": "root", "size": 8, "state": "file", "status_code": 200, "uid": 0, "url": "http://localhost:8080/private"} src elapsed
      r16_missing {"changed": false, "dest": "out/b", "failed": true, "msg": "Request failed", "response": "HTTP Error 404: Not Found", "status_code": 404, "url": "http://localhost:8080/nope"} elapsed
      r17_no_folder {"changed": false, "checksum_dest": null, "checksum_src": "f572d396fae9206628714fb2ce00f72e94f2258f", "dest": "nope/b", "failed": true, "msg": "Destination nope does not exist", "url": "http://localhost:8080/hello"} src elapsed
      r18_refused {"changed": false, "dest": "out/b", "failed": true, "msg": "Request failed: <urlopen error [Errno 111] Connection refused>", "url": "http://localhost:1/"} elapsed
      r19_unchecked {"changed": true, "checksum_dest": null, "checksum_src": "f572d396fae9206628714fb2ce00f72e94f2258f", "dest": "out/tls", "failed": false, "gid": 0, "group": "root", "md5sum": "b1946ac92492d2347c6235b4d2611184", "mode": "0644", "msg": "OK (6 bytes)", "owner": "root", "size": 6, "state": "file", "status_code": 200, "uid": 0, "url": "https://localhost:8443/hello"} src elapsed
      r20_proxied {"changed": true, "checksum_dest": null, "checksum_src": "019687f373162ef9ebd7d8086a4a9a10ca400f7a", "dest": "out/proxied", "failed": false, "gid": 0, "group": "root", "md5sum": "123d59aac90daaa3345dbce5cefe762c", "mode": "0644", "msg": "OK (28 bytes)", "owner": "root", "size": 28, "state": "file", "status_code": 200, "uid": 0, "url": "http://localhost:1/x"} src elapsed
      r21_local {"changed": true, "checksum_dest": null, "checksum_src": "f572d396fae9206628714fb2ce00f72e94f2258f", "dest": "out/local", "failed": false, "gid": 0, "group": "root", "md5sum": "b1946ac92492d2347c6235b4d2611184", "mode": "0644", "msg": "OK (6 bytes)", "owner": "root", "size": 6, "state": "file", "status_code": null, "uid": 0, "url": "file://$CASE/out/a"} src elapsed
  modes:
    out/a: '0640'
