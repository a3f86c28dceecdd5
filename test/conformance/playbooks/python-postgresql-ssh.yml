about: community.postgresql on a real server, over SSH as a become user, leaving no code on the host
needs: [ansible, pg_ctlcluster, /usr/lib/python3/dist-packages/psycopg2]
lab: [throwaway, with-fleet]
before: |
  $FLEET/hosts 1 >/run/hosts
  pg_createcluster --start -p 5544 -o fsync=off "$(ls /usr/lib/postgresql | tail -n 1)" lab -- --no-sync >/dev/null
after: find ~postgres/.ansible /root/.ansible/tmp ~deploy -name 'basic.py' >left.txt 2>/dev/null
argv: [site.yml, -i, /run/hosts]
output_lacks: [hunter2-secret]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      become: true
      become_user: postgres
      module_defaults:
        group/community.postgresql.all: {login_port: 5544}
      tasks:
        - {community.postgresql.postgresql_db: {name: shop}, check_mode: true, register: foreseen}
        - {postgresql_db: {name: shop}, loop: [1, 2], register: db}
        - {community.postgresql.postgresql_user: {name: ann, password: hunter2-secret}, loop: [1, 2], register: user}
        - community.postgresql.postgresql_query:
            login_db: shop
            query: select current_user as who, %s::int + 1 as sum, 1.5::float as half
            positional_args: [41]
          register: query
        - {community.postgresql.postgresql_query: {login_db: shop, query: select * from absent}, register: wrong, ignore_errors: true}
        - community.general.sudoers: {name: ann, user: deploy, commands: /bin/true}
          become_user: root
        - {command: cat /etc/sudoers.d/ann, become_user: root, register: rule}
        - delegate_to: localhost
          become: false
          copy:
            dest: out.txt
            content: |
              {{ foreseen.changed }} {{ (db.results + user.results) | map(attribute='changed') | list }}
              {{ query.query_result }} {{ wrong.msg }}
              {{ rule.stdout }}
expect:
  exit: 0
  recap:
    h0: ok=8 changed=6 ignored=1
  files:
    left.txt: ''
    out.txt: |
      True [True, False, True, False]
      [{'who': 'postgres', 'sum': 42, 'half': 1.5}] Cannot execute SQL 'select * from absent' None: relation "absent" does not exist
      LINE 1: select * from absent
                            ^
      , query list: ['select * from absent']
      deploy ALL=NOPASSWD: /bin/true
