about: "Lookups that reshape lists, called directly and as with_ loops."
argv: ["site.yml", "-i", "h1,h2,", "-c", "local"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      ignore_errors: true
      vars:
        users: [{name: ann, keys: [a, b]}, {name: bob, keys: []}]
        half: {good: 1, bad: '{{ nope }}'}
        nothing: null
      tasks:
      - copy:
          dest: results.log
          content: |
            {{ (q('items', [1, [2, [3]]], 4, none)) | to_json }}
            {{ (q('indexed_items', ['a', ['b']])) | to_json }}
            {{ (q('together', [1, 2], [[3]], 'ab')) | to_json }}
            {{ (q('nested', [1, 2], [[3, 4]], ['x'])) | to_json }}
            {{ (q('dict', {'a': 1}, {'b': 2})) | to_json }}
            {{ (q('subelements', users, 'keys')) | to_json }}
            {{ (q('subelements', {'k': {'a': {'c': [1]}, 'b': 1}}, 'a.c')) | to_json }}
            {{ (q('subelements', [{'b': 1}, {'skipped': true}], 'a', {'skip_missing': true})) | to_json }}
            {{ (q('sequence', '2-10/3:a%02d', '3', 'start=5 end=1 stride=-2', 'count=0', 'count=2 start=15 format=%x')) | to_json }}
            {{ (q('sequence', start=0, end=2)) | to_json }}
            {{ (q('sequence', 'count=3 stride=2')) | to_json }}
            {{ (lookup('list')) | to_json }}
            {{ (lookup('list', 1)) | to_json }}
            {{ (lookup('list', 1, 2)) | to_json }}
            {{ (lookup('ansible.builtin.list', 'a', 'b')) | to_json }}
            {{ (lookup('list', 'a', wantlist=true)) | to_json }}
            {{ (lookup('random_choice', 'a', 'a')) | to_json }}
            {{ (q('list', half)[0].good) | to_json }}
            {{ (q('community.general.flattened', [1, [2, [3]]], 4)) | to_json }}
      - raw: echo {{ item | to_json | quote }} >> loops.log
        with_items: [[1, [2]], "{{ omit }}", x]
      - raw: echo {{ item | to_json | quote }} >> loops.log
        with_items: "{{ nothing }}"
      - raw: echo {{ item | to_json | quote }} >> loops.log
        with_list: [[1], 2]
      - raw: echo {{ item | to_json | quote }} >> loops.log
        with_dict: {a: 1}
      - raw: echo {{ item | to_json | quote }} >> loops.log
        with_nested: ["{{ users | map(attribute='name') }}", [1, 2]]
      - raw: echo {{ item | to_json | quote }} >> loops.log
        with_subelements: ["{{ users }}", keys]
      - raw: echo {{ item | to_json | quote }} >> loops.log
        with_sequence: start=1 end={{ 1 + 1 }} format=n%d
      - raw: echo {{ item | to_json | quote }} >> loops.log
        with_together: [[1, 2], [a]]
      - raw: echo {{ item | to_json | quote }} >> loops.log
        with_indexed_items: [a, b]
      - raw: echo {{ item | to_json | quote }} >> loops.log
        with_inventory_hostnames: ["all:!h1"]
      - raw: echo {{ item | to_json | quote }} >> loops.log
        with_community.general.cartesian: [[1], [2, 3]]
      - raw: echo {{ item | to_json | quote }} >> loops.log
        with_items: "{{ nope }}"
      - raw: echo {{ item | to_json | quote }} >> loops.log
        with_dict: [a]
      - debug: {msg: "{{ q('nested') }}"}
      - debug: {msg: "{{ q('subelements', users, 'nope') }}"}
      - debug: {msg: "{{ q('subelements', users, 'name') }}"}
      - debug: {msg: "{{ q('sequence', 'start=1 end=0') }}"}
      - debug: {msg: "{{ q('sequence', 'count=1 end=2') }}"}
      - debug: {msg: "{{ q('sequence', 'ende=2') }}"}
      - debug: {msg: "{{ lookup('nope', errors='ignore') }}"}
expect:
  exit: 0
  recap:
    h1: ok=21 changed=12 ignored=9
  files:
    loops.log: |
      1
      [2]
      "x"
      null
      [1]
      2
      {"key": "a", "value": 1}
      ["ann", 1]
      ["ann", 2]
      ["bob", 1]
      ["bob", 2]
      [{"name": "ann"}, "a"]
      [{"name": "ann"}, "b"]
      "n1"
      "n2"
      [1, "a"]
      [2, null]
      [0, "a"]
      [1, "b"]
      "h2"
      [1, 2]
      [1, 3]
    results.log: |
      [1, [2, [3]], 4, null]
      [[0, "a"], [1, ["b"]]]
      [[1, 3, "a"], [2, null, "b"]]
      [[1, 3, 4, "x"], [2, 3, 4, "x"]]
      [{"key": "a", "value": 1}, {"key": "b", "value": 2}]
      [[{"name": "ann"}, "a"], [{"name": "ann"}, "b"]]
      [[{"a": {}, "b": 1}, 1]]
      []
      ["a02", "a05", "a08", "1", "2", "3", "5", "3", "1", "f", "10"]
      ["0", "1", "2"]
      ["1", "3", "5"]
      []
      1
      [1, 2]
      "a,b"
      ["a"]
      "a"
      1
      [1, 2, 3, 4]
