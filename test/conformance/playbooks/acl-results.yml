about: Whole results of acl in a check, a first and a second run, and its failures.
argv:
  - site.yml
lab:
  - throwaway
needs:
  - setfacl
before: setfacl -m u:bin:r w/b
after: getfacl w/a w/b w/d w/d/f w/e >acl.log
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings]
        calls:
          - {path: w/a, etype: user, entity: daemon, permissions: rw, state: present}
          - {path: w/a}
          - {path: w/b, etype: user, entity: bin, state: absent}
          - {path: w/d, entry: "group:bin:rX", state: present, recursive: true, recalculate_mask: mask}
          - {path: w/e, etype: other, permissions: r, default: true, state: present}
        mistakes:
          - {path: w/none}
          - {path: w/a, state: present}
          - {path: w/a, etype: user, entity: bin, permissions: r, state: absent}
          - {path: w/a, entry: "user:bin", state: present}
          - {path: w/a, entry: "user:bin:r", etype: user, state: present}
          - {path: w/a, recalculate_mask: mask}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - ansible.posix.acl: "{{ item }}"
      loop: "{{ mistakes if round == 'mistakes' else calls }}"
      check_mode: "{{ round == 'check' }}"
      ignore_errors: true
      register: done
    - copy:
        dest: "{{ round }}.log"
        content: |
          {% for r in done.results %}
          {% set left_out = hidden + (['size'] if r.state | default('') == 'directory' else []) + (['diff'] if r is failed else []) %}
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) }}
          {% endfor %}
  w/a: a
  w/b: b
  w/d/f: f
  w/e/: ''
expect:
  exit: 0
  recap:
    localhost: ok=12 changed=6 ignored=1
  files:
    acl.log: |+
      # file: w/a
      # owner: root
      # group: root
      user::rw-
      user:daemon:rw-
      group::r--
      mask::rw-
      other::r--

      # file: w/b
      # owner: root
      # group: root
      user::rw-
      group::r--
      mask::r--
      other::r--

      # file: w/d
      # owner: root
      # group: root
      user::rwx
      group::r-x
      group:bin:r-x
      mask::r-x
      other::r-x

      # file: w/d/f
      # owner: root
      # group: root
      user::rw-
      group::r--
      group:bin:r--
      mask::r--
      other::r--

      # file: w/e
      # owner: root
      # group: root
      user::rwx
      group::r-x
      other::r-x
      default:user::rwx
      default:group::r-x
      default:other::r--

    check.log: |
      1 {"acl": ["user::rw-", "group::r--", "other::r--"], "changed": true, "failed": false, "msg": "user:daemon:rw is present"}
      2 {"acl": ["user::rw-", "group::r--", "other::r--"], "changed": false, "failed": false, "msg": "current acl"}
      3 {"acl": ["user::rw-", "user:bin:r--", "group::r--", "mask::r--", "other::r--"], "changed": true, "failed": false, "msg": "user:bin is absent"}
      4 {"acl": ["user::rwx", "group::r-x", "other::r-x", "", "user::rw-", "group::r--", "other::r--"], "changed": true, "failed": false, "msg": "group:bin:rX is present"}
      5 {"acl": [], "changed": true, "failed": false, "msg": "other::r is present"}
    first.log: |
      1 {"acl": ["user::rw-", "user:daemon:rw-", "group::r--", "mask::rw-", "other::r--"], "changed": true, "failed": false, "msg": "user:daemon:rw is present"}
      2 {"acl": ["user::rw-", "user:daemon:rw-", "group::r--", "mask::rw-", "other::r--"], "changed": false, "failed": false, "msg": "current acl"}
      3 {"acl": ["user::rw-", "group::r--", "mask::r--", "other::r--"], "changed": true, "failed": false, "msg": "user:bin is absent"}
      4 {"acl": ["user::rwx", "group::r-x", "group:bin:r-x", "mask::r-x", "other::r-x", "", "user::rw-", "group::r--", "group:bin:r--", "mask::r--", "other::r--"], "changed": true, "failed": false, "msg": "group:bin:rX is present"}
      5 {"acl": ["user::rwx", "group::r-x", "other::r--"], "changed": true, "failed": false, "msg": "other::r is present"}
    mistakes.log: |
      1 {"changed": false, "failed": true, "msg": "Path not found or not accessible."}
      2 {"changed": false, "failed": true, "msg": "'etype' MUST be set when 'state=present'."}
      3 {"changed": false, "failed": true, "msg": "'permissions' MUST NOT be set when 'state=absent'."}
      4 {"changed": false, "failed": true, "msg": "'entry' MUST have 3 or 4 sections divided by ':' when 'state=present'."}
      5 {"changed": false, "failed": true, "msg": "'entry' MUST NOT be set when 'entity', 'etype' or 'permissions' are set."}
      6 {"changed": false, "failed": true, "msg": "'recalculate_mask' MUST NOT be set to 'mask' or 'no_mask' when 'state=query'."}
    second.log: |
      1 {"acl": ["user::rw-", "user:daemon:rw-", "group::r--", "mask::rw-", "other::r--"], "changed": false, "failed": false, "msg": "user:daemon:rw is present"}
      2 {"acl": ["user::rw-", "user:daemon:rw-", "group::r--", "mask::rw-", "other::r--"], "changed": false, "failed": false, "msg": "current acl"}
      3 {"acl": ["user::rw-", "group::r--", "mask::r--", "other::r--"], "changed": false, "failed": false, "msg": "user:bin is absent"}
      4 {"acl": ["user::rwx", "group::r-x", "group:bin:r-x", "mask::r-x", "other::r-x", "", "user::rw-", "group::r--", "group:bin:r--", "mask::r--", "other::r--"], "changed": false, "failed": false, "msg": "group:bin:rX is present"}
      5 {"acl": ["user::rwx", "group::r-x", "other::r--"], "changed": false, "failed": false, "msg": "other::r is present"}
  modes:
    w/a: '0664'
