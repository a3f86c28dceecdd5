about: Whole results of synchronize in a check, a first and a second run.
argv:
  - site.yml
lab:
  - throwaway
needs:
  - rsync
before: find s w -exec touch -h -d @1500000000 {} +
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, warnings]
        calls:
          - {src: s, dest: "{{ d }}/w/a"}
          - {src: s/, dest: "{{ d }}/w/b", delete: true, checksum: true, rsync_opts: [--exclude=d], compress: false, owner: false}
          - {src: "{{ d }}/s/", dest: "{{ d }}/w/c/", mode: pull, archive: false, recursive: true, copy_links: true, times: true}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second]
          loop_control: {loop_var: round}
  round.yml: |
    - ansible.posix.synchronize: "{{ item }}"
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
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) | regex_replace('"cmd": "[^ ]*rsync', '"cmd": "rsync') }}
          {% endfor %}
  s/a: |
    a
  s/d/b: |
    b
  s/l:
    link: a
  w/b/extra: x
expect:
  exit: 0
  recap:
    localhost: ok=9 changed=5
  files:
    check.log: |
      1 {"changed": true, "cmd": "rsync --delay-updates -F --compress --dry-run --archive --out-format='<<CHANGED>>%i %n%L' $CASE/s $CASE/w/a", "diff": {"prepared": "created directory $CASE/w/a\ncd+++++++++ s/\n>f+++++++++ s/a\ncL+++++++++ s/l -> a\ncd+++++++++ s/d/\n>f+++++++++ s/d/b\n"}, "failed": false, "msg": "created directory $CASE/w/a\ncd+++++++++ s/\n>f+++++++++ s/a\ncL+++++++++ s/l -> a\ncd+++++++++ s/d/\n>f+++++++++ s/d/b\n", "rc": 0, "stdout_lines": ["created directory $CASE/w/a", "cd+++++++++ s/", ">f+++++++++ s/a", "cL+++++++++ s/l -> a", "cd+++++++++ s/d/", ">f+++++++++ s/d/b"]}
      2 {"changed": true, "cmd": "rsync --delay-updates -F --dry-run --delete-after --checksum --archive --no-owner --exclude=d --out-format='<<CHANGED>>%i %n%L' $CASE/s/ $CASE/w/b", "diff": {"prepared": ">f+++++++++ a\ncL+++++++++ l -> a\n*deleting   extra\n"}, "failed": false, "msg": ">f+++++++++ a\ncL+++++++++ l -> a\n*deleting   extra\n", "rc": 0, "stdout_lines": [">f+++++++++ a", "cL+++++++++ l -> a", "*deleting   extra"]}
      3 {"changed": true, "cmd": "rsync --delay-updates -F --compress --dry-run --copy-links --recursive --times --out-format='<<CHANGED>>%i %n%L' $CASE/s/ $CASE/w/c/", "diff": {"prepared": "created directory $CASE/w/c\ncd+++++++++ ./\n>f+++++++++ a\n>f+++++++++ l\ncd+++++++++ d/\n>f+++++++++ d/b\n"}, "failed": false, "msg": "created directory $CASE/w/c\ncd+++++++++ ./\n>f+++++++++ a\n>f+++++++++ l\ncd+++++++++ d/\n>f+++++++++ d/b\n", "rc": 0, "stdout_lines": ["created directory $CASE/w/c", "cd+++++++++ ./", ">f+++++++++ a", ">f+++++++++ l", "cd+++++++++ d/", ">f+++++++++ d/b"]}
    first.log: |
      1 {"changed": true, "cmd": "rsync --delay-updates -F --compress --archive --out-format='<<CHANGED>>%i %n%L' $CASE/s $CASE/w/a", "diff": {"prepared": "created directory $CASE/w/a\ncd+++++++++ s/\n>f+++++++++ s/a\ncL+++++++++ s/l -> a\ncd+++++++++ s/d/\n>f+++++++++ s/d/b\n"}, "failed": false, "msg": "created directory $CASE/w/a\ncd+++++++++ s/\n>f+++++++++ s/a\ncL+++++++++ s/l -> a\ncd+++++++++ s/d/\n>f+++++++++ s/d/b\n", "rc": 0, "stdout_lines": ["created directory $CASE/w/a", "cd+++++++++ s/", ">f+++++++++ s/a", "cL+++++++++ s/l -> a", "cd+++++++++ s/d/", ">f+++++++++ s/d/b"]}
      2 {"changed": true, "cmd": "rsync --delay-updates -F --delete-after --checksum --archive --no-owner --exclude=d --out-format='<<CHANGED>>%i %n%L' $CASE/s/ $CASE/w/b", "diff": {"prepared": ">f+++++++++ a\ncL+++++++++ l -> a\n*deleting   extra\n"}, "failed": false, "msg": ">f+++++++++ a\ncL+++++++++ l -> a\n*deleting   extra\n", "rc": 0, "stdout_lines": [">f+++++++++ a", "cL+++++++++ l -> a", "*deleting   extra"]}
      3 {"changed": true, "cmd": "rsync --delay-updates -F --compress --copy-links --recursive --times --out-format='<<CHANGED>>%i %n%L' $CASE/s/ $CASE/w/c/", "diff": {"prepared": "created directory $CASE/w/c\ncd+++++++++ ./\n>f+++++++++ a\n>f+++++++++ l\ncd+++++++++ d/\n>f+++++++++ d/b\n"}, "failed": false, "msg": "created directory $CASE/w/c\ncd+++++++++ ./\n>f+++++++++ a\n>f+++++++++ l\ncd+++++++++ d/\n>f+++++++++ d/b\n", "rc": 0, "stdout_lines": ["created directory $CASE/w/c", "cd+++++++++ ./", ">f+++++++++ a", ">f+++++++++ l", "cd+++++++++ d/", ">f+++++++++ d/b"]}
    second.log: |
      1 {"changed": false, "cmd": "rsync --delay-updates -F --compress --archive --out-format='<<CHANGED>>%i %n%L' $CASE/s $CASE/w/a", "failed": false, "msg": "", "rc": 0, "stdout_lines": []}
      2 {"changed": false, "cmd": "rsync --delay-updates -F --delete-after --checksum --archive --no-owner --exclude=d --out-format='<<CHANGED>>%i %n%L' $CASE/s/ $CASE/w/b", "failed": false, "msg": "", "rc": 0, "stdout_lines": []}
      3 {"changed": false, "cmd": "rsync --delay-updates -F --compress --copy-links --recursive --times --out-format='<<CHANGED>>%i %n%L' $CASE/s/ $CASE/w/c/", "failed": false, "msg": "", "rc": 0, "stdout_lines": []}
    w/a/: folder
    w/a/s/: folder
    w/a/s/a: |
      a
    w/a/s/d/: folder
    w/a/s/d/b: |
      b
    w/a/s/l:
      link: a
    w/b/a: |
      a
    w/b/l:
      link: a
    w/c/: folder
    w/c/a: |
      a
    w/c/d/: folder
    w/c/d/b: |
      b
    w/c/l: |
      a
    w/b/extra: null
