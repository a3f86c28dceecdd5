about: "Keys with options and comments, exclusive sets, and the folder that holds them."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
before: |
  useradd -m -u 2100 u1; printf '# kept\nssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy old\nunknown line\n' > /srv/old
after: |
  for path in /home/u1/.ssh /home/u1/.ssh/* /srv/keys /srv/keys/* /srv/old; do stat -c '%n %a %U' $path; [ -d $path ] || cat $path; done > state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - authorized_key: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {user: u1, key: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy one"}
      - authorized_key: "{{ item }}"
        register: r2
        loop:
        - {user: u1, key: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy one"}
        - {user: u1, key: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy one"}
        - {user: u1, key: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy one", key_options: 'no-pty,command="echo a, b"'}
        - {user: u1, key: 'command="echo a, b",no-pty ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy one'}
        - {user: u1, key: "# note\nssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIDFYupTw65pr++TwNT+0Vgc8zLKivWOgraf6xHIVVZX\n\necdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBLBXqNXW5q/2e85TkQ26mOLL/D9GW/E+P2McsQiaZtymuVWJuQoHeZFn/XWnkT9ABch5EyiSN15vXTep8luhnFQ= three words here"}
        - {user: u1, key: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIDFYupTw65pr++TwNT+0Vgc8zLKivWOgraf6xHIVVZX", comment: two}
        - {user: u1, key: "ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBLBXqNXW5q/2e85TkQ26mOLL/D9GW/E+P2McsQiaZtymuVWJuQoHeZFn/XWnkT9ABch5EyiSN15vXTep8luhnFQ=", state: absent}
        - {user: u1, key: "ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBLBXqNXW5q/2e85TkQ26mOLL/D9GW/E+P2McsQiaZtymuVWJuQoHeZFn/XWnkT9ABch5EyiSN15vXTep8luhnFQ=", state: absent}
        - {user: u1, key: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIDFYupTw65pr++TwNT+0Vgc8zLKivWOgraf6xHIVVZX a\nssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy b", path: /srv/keys/u1, exclusive: true}
        - {user: u1, key: "ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBLBXqNXW5q/2e85TkQ26mOLL/D9GW/E+P2McsQiaZtymuVWJuQoHeZFn/XWnkT9ABch5EyiSN15vXTep8luhnFQ= c\nssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy b", path: /srv/keys/u1, exclusive: true}
        - {user: u1, key: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIDFYupTw65pr++TwNT+0Vgc8zLKivWOgraf6xHIVVZX", path: /srv/old, manage_dir: false}
        - {user: u1, key: nonsense}
        - {user: nope, key: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy"}
      - authorized_key: "{{ item }}"
        check_mode: true
        diff: true
        register: r3
        loop:
        - {user: u1, key: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIDFYupTw65pr++TwNT+0Vgc8zLKivWOgraf6xHIVVZX", state: absent}
        - {user: nope, key: "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy"}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results + r3.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines, key]
expect:
  exit: 0
  recap:
    h1: ok=4 changed=4 ignored=2
  files:
    results.log: |
      {"changed": true, "comment": null, "exclusive": false, "failed": false, "follow": false, "key_options": null, "keyfile": "/home/u1/.ssh/authorized_keys", "manage_dir": true, "path": null, "state": "present", "user": "u1", "validate_certs": true}
      {"changed": true, "comment": null, "exclusive": false, "failed": false, "follow": false, "key_options": null, "keyfile": "/home/u1/.ssh/authorized_keys", "manage_dir": true, "path": null, "state": "present", "user": "u1", "validate_certs": true}
      {"changed": false, "comment": null, "exclusive": false, "failed": false, "follow": false, "key_options": null, "keyfile": "/home/u1/.ssh/authorized_keys", "manage_dir": true, "path": null, "state": "present", "user": "u1", "validate_certs": true}
      {"changed": true, "comment": null, "exclusive": false, "failed": false, "follow": false, "key_options": "no-pty,command=\"echo a, b\"", "keyfile": "/home/u1/.ssh/authorized_keys", "manage_dir": true, "path": null, "state": "present", "user": "u1", "validate_certs": true}
      {"changed": false, "comment": null, "exclusive": false, "failed": false, "follow": false, "key_options": null, "keyfile": "/home/u1/.ssh/authorized_keys", "manage_dir": true, "path": null, "state": "present", "user": "u1", "validate_certs": true}
      {"changed": true, "comment": null, "exclusive": false, "failed": false, "follow": false, "key_options": null, "keyfile": "/home/u1/.ssh/authorized_keys", "manage_dir": true, "path": null, "state": "present", "user": "u1", "validate_certs": true}
      {"changed": true, "comment": "two", "exclusive": false, "failed": false, "follow": false, "key_options": null, "keyfile": "/home/u1/.ssh/authorized_keys", "manage_dir": true, "path": null, "state": "present", "user": "u1", "validate_certs": true}
      {"changed": true, "comment": null, "exclusive": false, "failed": false, "follow": false, "key_options": null, "keyfile": "/home/u1/.ssh/authorized_keys", "manage_dir": true, "path": null, "state": "absent", "user": "u1", "validate_certs": true}
      {"changed": false, "comment": null, "exclusive": false, "failed": false, "follow": false, "key_options": null, "keyfile": "/home/u1/.ssh/authorized_keys", "manage_dir": true, "path": null, "state": "absent", "user": "u1", "validate_certs": true}
      {"changed": true, "comment": null, "exclusive": true, "failed": false, "follow": false, "gid": 2100, "group": "u1", "key_options": null, "keyfile": "/srv/keys/u1", "manage_dir": true, "mode": "0600", "owner": "u1", "path": "/srv/keys/u1", "size": 166, "state": "file", "uid": 2100, "user": "u1", "validate_certs": true}
      {"changed": true, "comment": null, "exclusive": true, "failed": false, "follow": false, "gid": 2100, "group": "u1", "key_options": null, "keyfile": "/srv/keys/u1", "manage_dir": true, "mode": "0600", "owner": "u1", "path": "/srv/keys/u1", "size": 246, "state": "file", "uid": 2100, "user": "u1", "validate_certs": true}
      {"changed": true, "comment": null, "exclusive": false, "failed": false, "follow": false, "gid": 2100, "group": "u1", "key_options": null, "keyfile": "/srv/old", "manage_dir": false, "mode": "0600", "owner": "u1", "path": "/srv/old", "size": 187, "state": "file", "uid": 2100, "user": "u1", "validate_certs": true}
      {"changed": false, "failed": true, "msg": "invalid key specified: nonsense"}
      {"changed": false, "failed": true, "msg": "Failed to lookup user nope: \"getpwnam(): name not found: 'nope'\""}
      {"changed": true, "comment": null, "diff": {"after": "no-pty,command=\"echo a, b\" ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy one\n", "after_header": "/home/u1/.ssh/authorized_keys", "before": "no-pty,command=\"echo a, b\" ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy one\nssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIDFYupTw65pr++TwNT+0Vgc8zLKivWOgraf6xHIVVZX two\n", "before_header": "/home/u1/.ssh/authorized_keys"}, "exclusive": false, "failed": false, "follow": false, "key_options": null, "keyfile": "/home/u1/.ssh/authorized_keys", "manage_dir": true, "path": null, "state": "absent", "user": "u1", "validate_certs": true}
      {"changed": false, "failed": true, "msg": "Either user must exist or you must provide full path to key file in check mode"}
    state.log: |
      /home/u1/.ssh 700 u1
      /home/u1/.ssh/authorized_keys 600 u1
      no-pty,command="echo a, b" ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy one
      ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIDFYupTw65pr++TwNT+0Vgc8zLKivWOgraf6xHIVVZX two
      /srv/keys 700 u1
      /srv/keys/u1 600 u1
      ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy b
      ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBLBXqNXW5q/2e85TkQ26mOLL/D9GW/E+P2McsQiaZtymuVWJuQoHeZFn/XWnkT9ABch5EyiSN15vXTep8luhnFQ= c
      /srv/old 600 u1
      # kept
      ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKA19BaIjB650RZlOgoQFU9gWB2+pjaNG/wcuTf2iWy old
      unknown line
      ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIDFYupTw65pr++TwNT+0Vgc8zLKivWOgraf6xHIVVZX 
