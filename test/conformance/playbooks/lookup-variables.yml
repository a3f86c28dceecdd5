about: "Lookups that read variables, settings, the environment and commands."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
env: {"GREETING": "{{ 1 + 1 }}"}
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      ignore_errors: true
      vars:
        a_1: one
        a_2: '{{ which }}'
        which: 2
        broken: '{{ nope }}'
        m_b: {l: [2], d: {y: 2}}
        m_a: {l: [1], d: {x: 1}}
        b_list: [2]
        a_list: [1]
      tasks:
      - copy:
          dest: results.log
          content: |
            {{ (lookup('vars', 'a_' ~ 1)) | to_json }}
            {{ (q('vars', 'a_1', 'a_2')) | to_json }}
            {{ (lookup('vars', 'nope', default='d')) | to_json }}
            {{ (lookup('vars', 'nope') | default('e')) | to_json }}
            {{ (lookup('vars', 'a_{{ which }}')) | to_json }}
            {{ (lookup('vars', 'nope', default=none) | default('n')) | to_json }}
            {{ (lookup('vars', 'broken', default='d') | default('e')) | to_json }}
            {{ (q('varnames', '^a_\d') | sort) | to_json }}
            {{ (lookup('env', 'GREETING')) | to_json }}
            {{ (lookup('env', 'UNSET')) | to_json }}
            {{ (lookup('env', 'UNSET', default='d')) | to_json }}
            {{ (lookup('env', 'UNSET', default=undef()) | default('u')) | to_json }}
            {{ (lookup('env', nope) | default('m')) | to_json }}
            {{ (q('config', 'DEFAULT_FORKS', 'DEFAULT_BECOME_USER', 'DEFAULT_REMOTE_USER')) | to_json }}
            {{ (q('config', 'NOPE', on_missing='skip')) | to_json }}
            {{ (q('inventory_hostnames', 'all')) | to_json }}
            {{ (lookup('pipe', 'echo a; echo; echo b; echo')) | to_json }}
            {{ (lookup('pipe', 'ls site.yml')) | to_json }}
            {{ (q('lines', 'echo a; echo; echo b')) | to_json }}
            {{ (lookup('pipe', 'exit 3', errors='ignore')) | to_json }}
            {{ (q('pipe', 'exit 3', errors='warn')) | to_json }}
            {{ (lookup('pipe', 'printf %s%s { {\ 7*7\ }}')) | to_json }}
            {{ (lookup('pipe', 'echo x >> ran.log; echo ' ~ lookup('pipe', 'echo y >> ran.log; echo in'))) | to_json }}
            {{ (lookup('community.general.merge_variables', '^m_')) | to_json }}
            {{ (lookup('community.general.merge_variables', '_list', pattern_type='suffix', initial_value=[0])) | to_json }}
            {{ (lookup('community.general.random_string', length=5, override_all='z')) | to_json }}
            {{ (lookup('community.general.random_string', length=3, min_numeric=3) is match('\d{3}$')) | to_json }}
      - debug: {msg: "{{ lookup('vars', 'nope') }}"}
      - debug: {msg: "{{ lookup('vars', 'nope', errors='ignore') }}"}
      - debug: {msg: "{{ lookup('pipe', 'exit 3') }}"}
      - debug: {msg: "{{ lookup('config', 'NOPE') }}"}
      - debug: {msg: "{{ lookup('community.general.merge_variables', '^a_') }}"}
expect:
  exit: 0
  recap:
    h1: ok=6 changed=1 ignored=5
  files:
    ran.log: |
      y
      x
    results.log: |
      "one"
      ["one", 2]
      "d"
      "e"
      2
      "n"
      "e"
      ["a_1", "a_2"]
      "{{ 1 + 1 }}"
      ""
      "d"
      "u"
      "m"
      [5, "root", null]
      []
      ["h1", "h2"]
      "a\n\nb"
      "site.yml"
      ["a", "", "b"]
      null
      []
      "{{ 7*7 }}"
      "in"
      {"l": [1, 2], "d": {"x": 1, "y": 2}}
      [0, 1, 2]
      "zzzzz"
      true
