about: Whole results of unarchive in a check, a first and a second run, and its failures.
argv:
  - site.yml
lab:
  - throwaway
needs:
  - zip
  - unzip
before: |-
  find s -exec touch -h -d @1500000000 {} +
  tar -C s --sort=name -czf files/t.tgz top; tar -C s --sort=name -cJf t.txz top; (cd s; zip -q ../files/t.zip top top/a top/d top/d/b)
after: |-
  find w -mindepth 1 ! -name '*~' -printf '%p %u:%g %n\n' | LC_ALL=C sort >owners.log
  rm files/t.* t.txz
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        d: "{{ playbook_dir }}"
        hidden: [invocation, item, ansible_loop_var, exception, deprecations, src, extract_results, diff]
        calls:
          - {src: t.tgz, dest: w/a, list_files: true}
          - {src: t.txz, dest: w/b, remote_src: true, owner: daemon, group: bin, mode: "go-rwx"}
          - {src: t.tgz, dest: w/c, extra_opts: [--strip-components=1]}
          - {src: t.tgz, dest: w/d, exclude: [top/d], list_files: true}
          - {src: t.tgz, dest: w/e, include: [top/a], list_files: true}
          - {src: t.zip, dest: w/f, list_files: true}
          - {src: t.zip, dest: w/g, exclude: ["*/b"], owner: daemon, mode: "0700", list_files: true}
          - {src: t.tgz, dest: w/h, creates: w/h/top}
        mistakes:
          - {src: t.tgz, dest: w/none}
          - {src: nosuch, dest: w/a, remote_src: true}
      tasks:
        - include_tasks: round.yml
          loop: [check, first, second, mistakes]
          loop_control: {loop_var: round}
  round.yml: |
    - unarchive: "{{ item }}"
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
          {% endfor %}
  s/top/a: |
    a
  s/top/d/b: |
    b
  s/top/l:
    link: a
  files/: ''
  w/a/: ''
  w/b/: ''
  w/c/: ''
  w/d/: ''
  w/e/: ''
  w/f/: ''
  w/g/: ''
  w/h/: ''
modes:
  s/top/a: '0750'
