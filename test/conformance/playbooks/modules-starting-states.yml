about: File modules and commands on links, setgid and setuid modes, empty values and paths that may not be read.
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway]
before: |
  mkdir -p w/{shared,none,tree/sub,held,kept,dir} w/closed/in; cd w
  for name in tool old setuid slashed real tree/sub/f held/other kept/other lines secret; do echo "$name" >"$name"; done
  chmod 2775 shared; chmod 750 tool; chown daemon:bin old; chmod 4755 setuid; chmod 700 closed; chmod 600 secret
  ln -s nowhere dangling; ln -s real link; ln -s dir dirlink; ln -s gone dead
  printf 'ssh-ed25519   AAAA\n' >keys; printf '  words\na.b = 1\n' >sysctl; echo '[s]' >ini
  mkdir -m 777 open; echo old >open/roots
  touch -d @1000000000 tool tree/sub/f; cd ..
after: |
  find w -mindepth 1 ! -name '*~' -printf '%p %u:%g %n\n' | LC_ALL=C sort >owners.log
  stat -c '%n %Y' w/old w/whole/tree/sub/f >times.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      vars: {w: "{{ playbook_dir }}/w"}
      tasks:
      - {file: {path: w/shared/new, state: directory, mode: g+w}, register: r01_inherits_setgid}
      - {file: {path: w/slashed/, state: absent}, register: r02_file_with_slash}
      - {file: {path: w/link, state: touch}, register: r03_touch_link}
      - {file: {path: w/dirlink, src: "{{ w }}/lines", state: hard}, register: r04_hard_into_link}
      - {copy: {src: "{{ w }}/tool", dest: w/old, remote_src: true}, register: r05_remote_replaces}
      - {copy: {src: "{{ w }}/tree", dest: w/whole/, remote_src: true}, register: r06_remote_tree}
      - {copy: {src: "{{ w }}/tree/", dest: w/held, remote_src: true, owner: daemon}, register: r07_owns_all}
      - {copy: {src: "{{ w }}/tree/", dest: w/kept, remote_src: true, force: false}, register: r08_unforced}
      - {copy: {src: "{{ w }}/tool", dest: w/no/tool, remote_src: true}, check_mode: true, register: r09_no_folder}
      - {copy: {src: w/none, dest: w/unmade}, register: r10_empty_folder}
      - {copy: {content: a, dest: w/dangling, follow: true}, register: r11_follows_nothing}
      - {copy: {content: a, dest: "{{ w }}/link", follow: true, backup: true}, register: r12_backup_of_target}
      - {lineinfile: {path: w/setuid, line: a, owner: daemon}, register: r13_loses_setuid}
      - {lineinfile: {path: w/lines, line: "lines\n"}, register: r14_line_with_ending}
      - {ini_file: {path: w/ini, section: s, option: o, state: absent, mode: "0600"}, check_mode: true, register: r15_ini}
      - {find: {paths: ""}, register: r16_empty_path}
      - {command: {cmd: "true", chdir: w/no}, check_mode: true, register: r17_no_chdir}
      - {command: {cmd: "true", creates: ""}, check_mode: true, register: r18_empty_guard}
      - {shell: {cmd: " "}, register: r19_blank_script}
      - {get_url: {url: "file://{{ w }}/tool", dest: w/no/x}, check_mode: true, register: r20_no_folder}
      - {get_url: {url: "file://{{ w }}/tool", dest: w/dead, backup: true}, register: r21_nothing_to_back_up}
      - {authorized_key: {user: root, path: w/keys, manage_dir: false, key: ssh-ed25519 BBBB b}, register: r22_keys}
      - {sysctl: {name: a.b, value: 2, sysctl_file: w/sysctl, reload: false}, register: r23_sysctl}
      - {template: {src: site.j2, dest: w/rendered, output_encoding: ""}, register: r24_empty_encoding}
      - {user: {name: homeless, home: /no/home, create_home: false, uid: 4321}}
      - {user: {name: homeless, home: "{{ w }}/home", move_home: true, skeleton: "{{ w }}/none"}}
      - become: true
        become_user: daemon
        block:
        - {stat: {path: "{{ w }}/closed/in"}, register: r25_stat_denied}
        - {fetch: {src: "{{ w }}/closed/in", dest: got, fail_on_missing: false}, register: r26_fetch_denied}
        - {copy: {src: "{{ w }}/secret", dest: "{{ w }}/open/x", remote_src: true}, register: r27_unreadable}
        - {copy: {content: a, dest: "{{ w }}/open/roots", owner: root}, register: r28_cannot_keep_owner}
      - file: {path: w/open/roots, state: absent}
      - copy:
          dest: results.log
          content: |
            {% for name in q('varnames', '^r[0-9]') | sort %}
            {% set r = lookup('vars', name) %}
            {{ name }} {{ r is failed }} {{ r is changed }} {{ r.matched | default('') }} {{ (r.msg | default('')).split(':')[0] if 'fetch' not in name else '' }}
            {%- if r is not failed %} {{ r.dest | default('') }} {{ r.state | default('') }} {{ r.mode | default('') }}{% endif +%}
            {% endfor %}
  site.j2: é
expect:
  exit: 0
  recap:
    h1: ok=32 changed=20 ignored=6
  files:
    owners.log: |
      w/closed root:root 3
      w/closed/in root:root 2
      w/dangling root:root 1
      w/dead root:root 1
      w/dir root:root 2
      w/dir/lines root:root 1
      w/dirlink root:root 1
      w/held daemon:root 3
      w/held/other daemon:root 1
      w/held/sub daemon:root 2
      w/held/sub/f daemon:root 1
      w/home homeless:homeless 2
      w/ini root:root 1
      w/kept root:root 2
      w/kept/other root:root 1
      w/keys root:root 1
      w/lines root:root 1
      w/link root:root 1
      w/none root:root 2
      w/old root:root 1
      w/open root:root 2
      w/real root:root 1
      w/rendered root:root 1
      w/secret root:root 1
      w/setuid daemon:root 1
      w/shared root:root 3
      w/shared/new root:root 2
      w/slashed root:root 1
      w/sysctl root:root 1
      w/tool root:root 1
      w/tree root:root 3
      w/tree/sub root:root 2
      w/tree/sub/f root:root 1
      w/whole root:root 3
      w/whole/tree root:root 3
      w/whole/tree/sub root:root 2
      w/whole/tree/sub/f root:root 1
    results.log: |
      r01_inherits_setgid False True    directory 02775
      r02_file_with_slash False False    absent 
      r03_touch_link False True   w/link link 0777
      r04_hard_into_link False True   w/dirlink/lines hard 0644
      r05_remote_replaces False True   w/old file 0750
      r06_remote_tree False True   w/whole/tree directory 0755
      r07_owns_all False True   w/held/ directory 0755
      r08_unforced False False  file already exists w/kept/ directory 0755
      r09_no_folder True False  Destination directory w/no does not exist
      r10_empty_folder False False   w/unmade/  
      r11_follows_nothing False True   w/dangling file 0644
      r12_backup_of_target False True   $CASE/w/real file 0644
      r13_loses_setuid False True  line added and ownership, perms or SE linux context changed   
      r14_line_with_ending False True  line added   
      r15_ini False False  OK  file 0644
      r16_empty_path False False 0 Not all paths examined, check warnings for details   
      r17_no_chdir True False  Unable to change directory before execution.
      r18_empty_guard False True  Command would have run if not in check mode   
      r19_blank_script False True     
      r20_no_folder True False  Destination w/no does not exist
      r21_nothing_to_back_up False True  OK (5 bytes) w/dead file 0644
      r22_keys False True    file 0600
      r23_sysctl False True     
      r24_empty_encoding False True   w/rendered file 0644
      r25_stat_denied True False  Permission denied
      r26_fetch_denied False False     
      r27_unreadable True False  Source $CASE/w/secret not readable
      r28_cannot_keep_owner True False  chown failed
    times.log: |
      w/old 1000000000
      w/whole/tree/sub/f 1000000000
    w/: folder
    w/closed/: folder
    w/closed/in/: folder
    w/dangling: a
    w/dead: |
      tool
    w/dir/: folder
    w/dir/lines: |
      lines
    w/dirlink:
      link: dir
    w/held/: folder
    w/held/other: |
      held/other
    w/held/sub/: folder
    w/held/sub/f: |
      tree/sub/f
    w/home/: folder
    w/ini: |
      [s]
    w/kept/: folder
    w/kept/other: |
      kept/other
    w/keys: |
      ssh-ed25519 AAAA 
      ssh-ed25519 BBBB b
    w/lines: |+
      lines
      lines

    w/link:
      link: real
    w/none/: folder
    w/old: |
      tool
    w/open/: folder
    w/real: a
    w/real.BACKUP~: |
      real
    w/rendered: é
    w/secret: |
      secret
    w/setuid: |
      setuid
      a
    w/shared/: folder
    w/shared/new/: folder
    w/slashed: |
      slashed
    w/sysctl: |
      words
      a.b=2
    w/tool: |
      tool
    w/tree/: folder
    w/tree/sub/: folder
    w/tree/sub/f: |
      tree/sub/f
    w/whole/: folder
    w/whole/tree/: folder
    w/whole/tree/sub/: folder
    w/whole/tree/sub/f: |
      tree/sub/f
  modes:
    w/closed/: '0700'
    w/keys: '0600'
    w/old: '0750'
    w/open/: '0777'
    w/secret: '0600'
    w/setuid: '0755'
    w/shared/: '2775'
    w/shared/new/: '2775'
    w/tool: '0750'
