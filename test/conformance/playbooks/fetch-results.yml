about: Whole results of fetch in a check, a first and a second run, and its failures.
argv:
  - site.yml
lab:
  - throwaway
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings]
        calls:
          - {src: w/a, dest: out}
          - {src: w/a, dest: out/old, flat: true}
          - {src: w/l, dest: out/flat/, flat: true, validate_checksum: false}
          - {src: w/none, dest: out, fail_on_missing: false}
          - {src: w/d, dest: out, fail_on_missing: false}
        mistakes:
          - {src: w/none, dest: out}
          - {src: w/d, dest: out}
          - {src: w/a, dest: out, flat: true}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - fetch: "{{ item }}"
      loop: "{{ mistakes if round == 'mistakes' else calls }}"
      check_mode: "{{ round == 'check' }}"
      diff: "{{ round in ['check', 'first'] }}"
      ignore_errors: true
      register: done
    - copy:
        dest: "{{ round }}.log"
        content: |
          {% for r in done.results %}
          {% set left_out = hidden + (['size'] if r.state | default('') == 'directory' else []) + (['diff'] if r is failed else []) %}
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) | replace(d, '') | replace('"failed": false, ', '') }}
          {% endfor %}
  w/a: |
    a
  w/l:
    link: a
  w/d/: ''
  out/old: old
expect:
  exit: 0
  recap:
    localhost: ok=11 changed=5 skipped=1 ignored=1
  files:
    check.log: |
      1 {"changed": false, "msg": "check mode not (yet) supported for this module", "skipped": true}
      2 {"changed": false, "msg": "check mode not (yet) supported for this module", "skipped": true}
      3 {"changed": false, "msg": "check mode not (yet) supported for this module", "skipped": true}
      4 {"changed": false, "msg": "check mode not (yet) supported for this module", "skipped": true}
      5 {"changed": false, "msg": "check mode not (yet) supported for this module", "skipped": true}
    first.log: |
      1 {"changed": true, "checksum": "3f786850e387550fdab836ed7e6dc881de23001b", "dest": "/out/localhost/w/a", "file": "w/a", "md5sum": "60b725f10c9c85c70d97880dfe8191b3", "remote_checksum": "3f786850e387550fdab836ed7e6dc881de23001b", "remote_md5sum": null}
      2 {"changed": true, "checksum": "3f786850e387550fdab836ed7e6dc881de23001b", "dest": "/out/old", "file": "w/a", "md5sum": "60b725f10c9c85c70d97880dfe8191b3", "remote_checksum": "3f786850e387550fdab836ed7e6dc881de23001b", "remote_md5sum": null}
      3 {"changed": true, "checksum": "3f786850e387550fdab836ed7e6dc881de23001b", "dest": "/out/flat/l", "file": "w/l", "md5sum": "60b725f10c9c85c70d97880dfe8191b3", "remote_checksum": "3f786850e387550fdab836ed7e6dc881de23001b", "remote_md5sum": null}
      4 {"changed": false, "file": "w/none", "msg": "the remote file does not exist, not transferring, ignored"}
      5 {"changed": false, "msg": "remote file is a directory, fetch cannot work on directories, not transferring, ignored"}
    mistakes.log: |
      1 {"changed": false, "failed": true, "msg": "the remote file does not exist, not transferring, ignored"}
      2 {"changed": false, "failed": true, "msg": "remote file is a directory, fetch cannot work on directories"}
      3 {"changed": false, "failed": true, "msg": "dest is an existing directory, use a trailing slash if you want to fetch src into that directory"}
    out/flat/: folder
    out/flat/l: |
      a
    out/localhost/: folder
    out/localhost/w/: folder
    out/localhost/w/a: |
      a
    out/old: |
      a
    second.log: |
      1 {"changed": false, "checksum": "3f786850e387550fdab836ed7e6dc881de23001b", "dest": "/out/localhost/w/a", "file": "w/a", "md5sum": "60b725f10c9c85c70d97880dfe8191b3"}
      2 {"changed": false, "checksum": "3f786850e387550fdab836ed7e6dc881de23001b", "dest": "/out/old", "file": "w/a", "md5sum": "60b725f10c9c85c70d97880dfe8191b3"}
      3 {"changed": false, "checksum": "3f786850e387550fdab836ed7e6dc881de23001b", "dest": "/out/flat/l", "file": "w/l", "md5sum": "60b725f10c9c85c70d97880dfe8191b3"}
      4 {"changed": false, "file": "w/none", "msg": "the remote file does not exist, not transferring, ignored"}
      5 {"changed": false, "msg": "remote file is a directory, fetch cannot work on directories, not transferring, ignored"}
