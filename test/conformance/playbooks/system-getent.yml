about: "Entries of the name service databases become facts."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - getent: "{{ item }}"
        register: r1
        loop:
        - {database: passwd, key: root}
        - {database: group, key: "0", split: ":"}
        - {database: services, key: ssh}
        - {database: ahostsv4, key: 127.0.0.1}
        - {database: passwd, key: nope, fail_key: false}
        - {database: passwd, key: nope}
        - {database: passwd, key: root, service: files}
        - {database: nope}
        - {database: ethers}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines]
expect:
  exit: 0
  recap:
    h1: ok=2 changed=1 ignored=1
  files:
    results.log: |
      {"ansible_facts": {"getent_passwd": {"root": ["x", "0", "0", "root", "/root", "/bin/bash"]}}, "changed": false, "failed": false}
      {"ansible_facts": {"getent_group": {"root": ["x", "0", ""]}}, "changed": false, "failed": false}
      {"ansible_facts": {"getent_services": {"ssh": ["22/tcp"]}}, "changed": false, "failed": false}
      {"ansible_facts": {"getent_ahostsv4": {"127.0.0.1": [["STREAM", "127.0.0.1"], ["DGRAM"], ["RAW"]]}}, "changed": false, "failed": false}
      {"ansible_facts": {"getent_passwd": {"nope": null}}, "changed": false, "failed": false, "msg": "One or more supplied key could not be found in the database."}
      {"changed": false, "failed": true, "msg": "One or more supplied key could not be found in the database."}
      {"ansible_facts": {"getent_passwd": {"root": ["x", "0", "0", "root", "/root", "/bin/bash"]}}, "changed": false, "failed": false}
      {"changed": false, "failed": true, "msg": "Missing arguments, or database unknown."}
      {"changed": false, "failed": true, "msg": "Enumeration not supported on this database."}
