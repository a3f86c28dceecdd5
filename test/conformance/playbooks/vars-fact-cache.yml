about: "The jsonfile cache outlives a run, smart gathering uses it, and --flush-cache empties it."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
env: {ANSIBLE_CACHE_PLUGIN: jsonfile, ANSIBLE_CACHE_PLUGIN_CONNECTION: ../cache, ANSIBLE_GATHERING: smart}
after: '"$@" >/dev/null; "$@" --flush-cache >/dev/null; ls ../cache > listing'
files:
  site.yml: |
    - hosts: all
      gather_subset: ['!all', '!min', env]
      environment: {RUNS: "{{ lookup('file', 'h1.log', errors='ignore') | d('', true) | length }}"}
      tasks:
      - raw: printf '%s\n' {{ [kept | d('-'), plain | d('-'), ansible_facts.env.RUNS] | to_json | quote }} >> {{ inventory_hostname }}.log
      - set_fact: {kept: [1, {a: b}], cacheable: true}
      - set_fact: {plain: 1}
expect:
  exit: 0
  recap:
    h1: ok=4 changed=1
  files:
    h1.log: |
      ["-", "-", "0"]
      [[1, {"a": "b"}], "-", "0"]
      ["-", "-", "43"]
    listing: |
      s1_h1
