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
        hidden: [invocation, item, ansible_loop_var, exception, deprecations]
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
      diff: "{{ round != 'second' }}"
      ignore_errors: true
      register: done
    - copy:
        dest: "{{ round }}.log"
        content: |
          {% for r in done.results %}
          {% set left_out = hidden + (['size'] if r.state | default('') == 'directory' else []) %}
          {{ loop.index }} {{ r | dict2items | rejectattr('key', 'in', left_out) | items2dict | to_json(sort_keys=true) | regex_replace('"cmd": "[^ ]*rsync', '"cmd": "rsync') }}
          {% endfor %}
  s/a: |
    a
  s/d/b: |
    b
  s/l:
    link: a
  w/b/extra: x
