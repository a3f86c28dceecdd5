about: What each kind of pattern selects, and in which order.
argv: ["site.yml", "-i", "hosts", "-c", "local"]
output_has:
  - 'Could not match supplied host pattern, ignoring: nothing'
files:
  hosts: |
    x.example.com
    fe80::1
    [web]
    w[1:3]
    [db]
    w2
    d1
    [a.b]
    w3
    [site:children]
    db
    web
  site.yml: |
    - {hosts: "web", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "web"}}
    - {hosts: "web:db", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "web:db"}}
    - {hosts: "web:&db", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "web:&db"}}
    - {hosts: "!db", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "!db"}}
    - {hosts: "web,!w1,w1", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "web,!w1,w1"}}
    - {hosts: "&db", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "&db"}}
    - {hosts: "w*", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "w*"}}
    - {hosts: "w?", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "w?"}}
    - {hosts: "*.example.com", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "*.example.com"}}
    - {hosts: "~(w|d)[12]$", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "~(w|d)[12]$"}}
    - {hosts: "web[0]", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "web[0]"}}
    - {hosts: "web[-1]", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "web[-1]"}}
    - {hosts: "web[1:]", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "web[1:]"}}
    - {hosts: "web[0:1]", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "web[0:1]"}}
    - {hosts: "web[1:0]", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "web[1:0]"}}
    - {hosts: "web[0-1]", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "web[0-1]"}}
    - {hosts: "web[:1]", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "web[:1]"}}
    - {hosts: "web[1:9]", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "web[1:9]"}}
    - {hosts: "w[12]", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "w[12]"}}
    - {hosts: "w[!1]", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "w[!1]"}}
    - {hosts: "all:!site", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "all:!site"}}
    - {hosts: "ungrouped", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "ungrouped"}}
    - {hosts: "db web", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "db web"}}
    - {hosts: "d1:w1", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "d1:w1"}}
    - {hosts: "fe80::1", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "fe80::1"}}
    - {hosts: "nothing", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "nothing"}}
    - {hosts: "localhost", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "localhost"}}
    - {hosts: "*", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "*"}}
    - {hosts: "s*e", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "s*e"}}
    - {hosts: "d1, web ,", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "d1, web ,"}}
    - {hosts: ["db","!w2"], gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "db,!w2"}}
    - {hosts: "a.b", gather_facts: false, tasks: [import_tasks: log.yml], vars: {pattern: "a.b"}}
  log.yml: |
    - raw: echo {{ (pattern ~ ' => ' ~ ansible_play_hosts | join(' ')) | quote }} >> matches.log
      run_once: true
expect:
  exit: 0
  recap:
    d1: ok=3 changed=3
    fe80::1: ok=1 changed=1
    localhost: ok=1 changed=1
    w1: ok=8 changed=8
    w2: ok=9 changed=9
    w3: ok=2 changed=2
    x.example.com: ok=5 changed=5
  files:
    matches.log: |
      web => w1 w2 w3
      web:db => w1 w2 w3 d1
      web:&db => w2
      !db => x.example.com fe80::1 w3 w1
      web,!w1,w1 => w2 w3
      &db => w2 d1
      w* => w1 w2 w3
      w? => w1 w2 w3
      *.example.com => x.example.com
      ~(w|d)[12]$ => w1 w2 d1
      web[0] => w1
      web[-1] => w3
      web[1:] => w2 w3
      web[0:1] => w1 w2
      web[1:0] => w2
      web[0-1] => w1 w2
      web[1:9] => w2 w3
      w[!1] => w2 w3
      all:!site => x.example.com fe80::1
      ungrouped => x.example.com fe80::1
      db web => w2 d1 w1 w3
      d1:w1 => d1 w1
      fe80::1 => fe80::1
      localhost => localhost
      * => x.example.com fe80::1 w3 w2 d1 w1
      s*e => w2 d1 w1 w3
      d1, web , => d1 w1 w2 w3
      db,!w2 => d1
      a.b => w3
