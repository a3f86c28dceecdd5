about: Whole results of find for each of its filters.
argv:
  - site.yml
lab:
  - throwaway
before: touch -d "10 days ago" w/b.log
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, files]
        calls:
          - {paths: v, get_checksum: true}
          - {paths: w}
          - {paths: w/, recurse: true, hidden: true}
          - {paths: w, recurse: true, file_type: any}
          - {paths: w, recurse: true, file_type: link}
          - {paths: w, recurse: true, file_type: directory, follow: true}
          - {paths: w, recurse: true, depth: 2, patterns: "*.txt,[b].l?g", excludes: "a*"}
          - {paths: w, recurse: true, depth: 1}
          - {paths: w, recurse: true, patterns: ['[ac]\.t'], use_regex: true}
          - {paths: w, recurse: true, contains: two}
          - {paths: w, recurse: true, contains: 'e\ntwo', read_whole_file: true}
          - {paths: w, age: 1w}
          - {paths: w, age: -1d}
          - {paths: w, size: 1k}
          - {paths: w, size: -20, file_type: any}
          - {paths: w, recurse: true, mode: "0600"}
          - {paths: w, recurse: true, mode: "u=x", exact_mode: false}
          - {paths: w/d/e, limit: 1}
          - {paths: [w/d, nosuch, w/a.txt]}
          - {paths: w/l}
          - {paths: w, age: soon}
          - {paths: w, size: big}
          - {paths: w, limit: 0}
          - {paths: w, mode: 420}
      tasks:
        - include_tasks: round.yml
          loop: [first]
          loop_control: {loop_var: round}
  round.yml: |
    - find: "{{ item }}"
      loop: "{{ mistakes if round == 'mistakes' else calls }}"
      check_mode: "{{ round == 'check' }}"
      diff: "{{ round != 'second' }}"
      ignore_errors: true
      register: done
    - copy:
        dest: "{{ round }}.log"
        content: |
          {% for r in done.results %}
          {% set left_out = hidden + (['size'] if r.state | default('') == 'directory' else []) %}
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) }}
          {{ r.files | default([]) | map(attribute='path') | sort | join(' ') }}
          {% if r.item.paths == 'v' %}{{ r.files[0] | dict2items | rejectattr('key', 'search', 'time|inode|dev|block|disk') | items2dict | to_json(sort_keys=true) }} {{ r.files[0] | sort | join(' ') }}
          {% endif %}
          {% endfor %}
  w/a.txt: |
    one
    two words
  w/b.log: xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
  w/.hidden: h
  w/d/c.txt: |
    two
  w/d/e/f.txt: f
  w/.h/g.txt: g
  w/l:
    link: d
  w/lf:
    link: a.txt
  v/one: '1'
modes:
  w/b.log: '0600'
  w/d/c.txt: '0755'
