about: "The ini, csvfile and password lookups."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
after: "rm fresh hashed"
files:
  app.ini: |
    [DEFAULT]
    root = /srv
    [db]
    User: ann
    path = %(root)s/db 100%%
    port1 = 1
    port2 = 2
    long = a
      b
    [odd]
    odd = 5%
  app.properties: "a.b=c d\n"
  bare.ini: |
    [global]
    flag
    k=v
  hosts.csv: "web,10.0.0.1,\"a,\"\"b\"\"\"\r\ndb one,10.0.0.2\r\n"
  ansible.csv: "k\tv\n"
  kept: "secret\n"
  salted: "secret salt=abcdefgh\n"
  site.yml: |
    - hosts: h1
      gather_facts: false
      ignore_errors: true
      tasks:
      - copy:
          dest: results.log
          content: |
            {{ (lookup('ini', 'user section=db file=app.ini')) | to_json }}
            {{ (q('ini', 'path', 'long', 'root', 'nope', section='db', file='app.ini')) | to_json }}
            {{ (lookup('ini', 'port\d', section='db', file='app.ini', re=true)) | to_json }}
            {{ (lookup('ini', 'user', section='db', file='app.ini', case_sensitive=true, default='d')) | to_json }}
            {{ (lookup('ini', 'odd', section='odd', file='app.ini', interpolation=false)) | to_json }}
            {{ (lookup('ini', 'a.b type=properties file=app.properties')) | to_json }}
            {{ (q('ini', 'flag', 'k', file='bare.ini', allow_no_value=true)) | to_json }}
            {{ (lookup('csvfile', 'web file=hosts.csv delimiter=, col=2')) | to_json }}
            {{ (lookup('csvfile', 'db one', file='hosts.csv', delimiter=',')) | to_json }}
            {{ (lookup('csvfile', '10.0.0.2', file='hosts.csv', delimiter=',', keycol=1, col=0)) | to_json }}
            {{ (lookup('csvfile', 'k')) | to_json }}
            {{ (lookup('csvfile', 'nope')) | to_json }}
            {{ (lookup('csvfile', 'nope default=d')) | to_json }}
            {{ (lookup('password', 'kept')) | to_json }}
            {{ (lookup('password', 'salted')) | to_json }}
            {{ (lookup('password', 'salted encrypt=md5_crypt')) | to_json }}
            {{ (lookup('password', 'salted', encrypt='sha256_crypt')) | to_json }}
            {{ (lookup('password', '/dev/null', seed='a')) | to_json }}
            {{ (lookup('password', '/dev/null length=12 chars=digits,,,x seed=a')) | to_json }}
            {{ (lookup('password', '/dev/null', seed='a', chars=['hexdigits', 'punctuation'], length=9)) | to_json }}
            {{ (lookup('password', 'new/seeded length=8 seed=b')) | to_json }}
            {{ (lookup('password', 'fresh') == lookup('password', 'fresh')) | to_json }}
            {{ (lookup('password', '/dev/null') == lookup('password', '/dev/null')) | to_json }}
            {{ (lookup('password', 'hashed encrypt=md5_crypt') == lookup('password', 'hashed encrypt=md5_crypt')) | to_json }}
      - debug: {msg: "{{ lookup('ini', 'a', section='nope', file='app.ini') }}"}
      - debug: {msg: "{{ lookup('ini', 'odd', section='odd', file='app.ini') }}"}
      - debug: {msg: "{{ lookup('ini', 'k', file='bare.ini') }}"}
      - debug: {msg: "{{ lookup('csvfile', 'k col=5') }}"}
      - debug: {msg: "{{ lookup('password', 'kept size=1') }}"}
expect:
  exit: 0
  recap:
    h1: ok=6 changed=1 ignored=5
  files:
    new/: folder
    new/seeded: |
      jwmIntBp
    results.log: |
      "ann"
      ["/srv/db 100%", "a\nb", "/srv", ""]
      "1,2"
      "d"
      "5%"
      "c d"
      ["v"]
      "a,\"b\""
      "10.0.0.2"
      "db one"
      "v"
      []
      "d"
      "secret"
      "secret"
      "$1$abcdefgh$cHJi5PXp/ki/ktXzqlk6I1"
      "$5$rounds=535000$abcdefgh$QXIhOR7fttJ4bdMfcw7BEvHVCsepCVESzLPmE9hth51"
      "I:iwmXaKHMhf10D4hPba"
      "370889971807"
      "B-4==\\@/b"
      "jwmIntBp"
      true
      false
      true
  modes:
    new/: '0700'
    new/seeded: '0600'
