about: "Host keys are added, replaced and removed, hashed or not."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
after: |
  ssh-keygen -F a.test -f hashed | cut -d' ' -f2- > state.log; rm -f hashed kh.old
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - known_hosts: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {path: ./kh, name: a.test, key: "a.test ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy"}
      - known_hosts: "{{ item }}"
        register: r2
        loop:
        - {path: ./kh, name: a.test, key: "a.test ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy"}
        - {path: ./kh, name: a.test, key: "a.test ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy"}
        - {path: ./kh, name: a.test, key: "a.test ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBLBXqNXW5q/2e85TkQ26mOLL/D9GW/E+P2McsQiaZtymuVWJuQoHeZFn/XWnkT9ABch5EyiSN15vXTep8luhnFQ="}
        - {path: ./kh, name: a.test, key: "a.test,10.0.0.1 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIDFYupTw65pr++TwNT+0Vgc8zLKivWOgraf6xHIVVZX"}
        - {path: ./kh, name: "[b.test]:22", key: "[b.test]:22 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy"}
        - {path: ./kh, name: c.test, key: "@cert-authority *.test ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy"}
        - {path: ./kh, name: x.org, key: "y.org ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy"}
        - {path: ./kh, name: x.org}
        - {path: ./kh, name: "[b.test]:22", state: absent}
        - {path: ./kh, name: x.org, state: absent}
        - {path: ./kh, name: a.test, key: "a.test ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBLBXqNXW5q/2e85TkQ26mOLL/D9GW/E+P2McsQiaZtymuVWJuQoHeZFn/XWnkT9ABch5EyiSN15vXTep8luhnFQ=", state: absent}
        - {path: ./hashed, name: a.test, key: "a.test ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy", hash_host: true}
        - {path: ./hashed, name: a.test, key: "a.test ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy", hash_host: true}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines, diff, uid, gid, owner, group, key]
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3 ignored=1
  files:
    kh: |
      a.test,10.0.0.1 ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIDFYupTw65pr++TwNT+0Vgc8zLKivWOgraf6xHIVVZX
      @cert-authority *.test ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy
    results.log: |
      {"changed": true, "failed": false}
      {"changed": true, "failed": false, "hash_host": false, "mode": "0644", "name": "a.test", "path": "./kh", "size": 88, "state": "file"}
      {"changed": false, "failed": false, "hash_host": false, "mode": "0644", "name": "a.test", "path": "./kh", "size": 88, "state": "file"}
      {"changed": true, "failed": false, "hash_host": false, "mode": "0644", "name": "a.test", "path": "./kh", "size": 256, "state": "file"}
      {"changed": true, "failed": false, "hash_host": false, "mode": "0644", "name": "a.test", "path": "./kh", "size": 265, "state": "file"}
      {"changed": true, "failed": false, "hash_host": false, "mode": "0644", "name": "[b.test]:22", "path": "./kh", "size": 358, "state": "file"}
      {"changed": true, "failed": false, "hash_host": false, "mode": "0644", "name": "c.test", "path": "./kh", "size": 462, "state": "file"}
      {"changed": false, "failed": true, "msg": "Host parameter does not match hashed host field in supplied key", "rc": 1}
      {"changed": false, "failed": true, "msg": "No key specified when adding a host"}
      {"changed": true, "failed": false, "hash_host": false, "mode": "0644", "name": "[b.test]:22", "path": "./kh", "size": 369, "state": "file"}
      {"changed": false, "failed": false, "hash_host": false, "mode": "0644", "name": "x.org", "path": "./kh", "size": 369, "state": "file"}
      {"changed": true, "failed": false, "hash_host": false, "mode": "0644", "name": "a.test", "path": "./kh", "size": 201, "state": "file"}
      {"changed": true, "failed": false, "hash_host": true, "mode": "0644", "name": "a.test", "path": "./hashed", "size": 142, "state": "file"}
      {"changed": false, "failed": false, "hash_host": true, "mode": "0644", "name": "a.test", "path": "./hashed", "size": 142, "state": "file"}
    state.log: |
      Host a.test found: line 1 
      ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy
