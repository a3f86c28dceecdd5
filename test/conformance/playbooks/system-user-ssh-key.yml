about: "An SSH key is made once, for a new or an old account, and replaced only by force."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
after: |
  find /home/u1/.ssh -printf '%p %m %U:%G\n' | sort > state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - user: "{{ item }}"
        register: r1
        loop:
        - {name: u1, uid: 2100, generate_ssh_key: true, ssh_key_type: ed25519}
        - {name: u1, generate_ssh_key: true, ssh_key_type: ed25519}
        - {name: u1, generate_ssh_key: true, ssh_key_type: ed25519, force: true, ssh_key_comment: again}
        - {name: u2, uid: 2200, generate_ssh_key: true, create_home: false}
      - user: "{{ item }}"
        check_mode: true
        register: r2
        loop:
        - {name: u1, generate_ssh_key: true, ssh_key_file: .ssh/other}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) | regex_replace('(SHA256:|AAAA)[^ ]+', 'KEY') | regex_replace('generated on [^ "]+', 'generated on HOST') }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines]
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3 ignored=1
  files:
    results.log: |
      {"changed": true, "comment": "", "create_home": true, "failed": false, "group": 2100, "home": "/home/u1", "name": "u1", "shell": "/bin/sh", "ssh_fingerprint": "256 KEY ansible-generated on HOST (ED25519)", "ssh_key_file": "/home/u1/.ssh/id_ed25519", "ssh_public_key": "ssh-ed25519 KEY ansible-generated on HOST", "state": "present", "system": false, "uid": 2100}
      {"append": false, "changed": false, "comment": "", "failed": false, "group": 2100, "home": "/home/u1", "move_home": false, "name": "u1", "shell": "/bin/sh", "ssh_fingerprint": "256 KEY ansible-generated on HOST (ED25519)", "ssh_key_file": "/home/u1/.ssh/id_ed25519", "ssh_public_key": "ssh-ed25519 KEY ansible-generated on HOST", "state": "present", "uid": 2100}
      {"append": false, "changed": true, "comment": "", "failed": false, "group": 2100, "home": "/home/u1", "move_home": false, "name": "u1", "shell": "/bin/sh", "ssh_fingerprint": "256 KEY again (ED25519)", "ssh_key_file": "/home/u1/.ssh/id_ed25519", "ssh_public_key": "ssh-ed25519 KEY again", "state": "present", "uid": 2100}
      {"changed": false, "failed": true, "msg": "User u2 home directory does not exist", "name": "u2", "rc": 1}
      {"append": false, "changed": true, "comment": "", "failed": false, "group": 2100, "home": "/home/u1", "move_home": false, "name": "u1", "shell": "/bin/sh", "ssh_fingerprint": "", "ssh_key_file": "/home/u1/.ssh/other", "ssh_public_key": null, "state": "present", "uid": 2100}
    state.log: |
      /home/u1/.ssh 700 2100:2100
      /home/u1/.ssh/id_ed25519 600 2100:2100
      /home/u1/.ssh/id_ed25519.pub 644 2100:2100
