about: File modules under default ACLs and setgid folders, and with something in the way.
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway, with-web]
needs: [setfacl]
before: |
  mkdir -p w/{shared,dir} /tmp/many; cd w
  for name in kept plain {1..20}; do echo "$name" >"/tmp/many/$name"; done; cp /tmp/many/{kept,plain} .
  chgrp bin shared; chmod 2775 shared
  printf '[s]\nb = 1\nb = 2\n' >ini; ln -s ini inilink; : >hosts; cd ..
after: stat -c '%n %G' w/shared/link >group.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      vars: {w: "{{ playbook_dir }}/w"}
      tasks:
      - shell: mkdir ~/acl && setfacl -m d:u:daemon:rwx ~/acl
      - copy: {content: a, dest: ~/acl/copied, mode: "0640"}
      - lineinfile: {path: ~/acl/edited, line: a, create: true}
      - copy: {src: /tmp/many/, dest: ~/acl/tree}
      - copy: {src: "{{ w }}/plain", dest: ~/acl/remote, remote_src: true}
      - {shell: "cd ~/acl && getfacl -sR . | grep '^# file' | sort; rm -r ~/acl", register: r01_with_acl}
      - {file: {path: w/shared/link, src: ../plain, state: link, follow: false, group: root}, register: r02_link_group}
      - {file: {path: w/plain, src: nowhere, state: link, force: true}, check_mode: true, register: r03_still_a_file}
      - {copy: {content: a, dest: w/kept, force: null}, register: r04_null_force}
      - {copy: {content: a, dest: w/private, mode: preserve}, register: r05_preserved_text}
      - {copy: {content: a, dest: w/plain/x/y}, check_mode: true, register: r06_file_in_the_way}
      - {template: {src: site.j2, dest: w/rendered, local_follow: false}, register: r07_local_follow}
      - {ini_file: {path: w/ini, section: s, option: b, allow_no_value: true}, register: r08_loses_value}
      - {ini_file: {path: w/inilink, section: s, option: b, allow_no_value: true, follow: true}, register: r09_link}
      - {replace: {path: w/plain, regexp: p, replace: '\1'}, register: r10_no_group}
      - {assemble: {src: /tmp/many, dest: w/dir}, check_mode: true, register: r11_into_folder}
      - {get_url: {url: "file://{{ w }}/plain", dest: w/no/}, check_mode: true, register: r12_no_folder}
      - {known_hosts: {path: w/hosts, name: h, key: h ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEB, state: absent}, check_mode: true, register: r13_no_key}
      - {tempfile: {path: "/tmp//many/."}, register: made}
      - {command: "dirname {{ made.path }}", register: r14_tidy_path}
      - {get_url: {url: "http://localhost:8080/nope", dest: w/kept, force: true}, register: r14_describes_dest}
      - {acl: {path: w/dir, recursive: true}, register: r14_deep_query}
      - become: true
        become_user: daemon
        block:
        - {file: {path: "{{ w }}/plain", state: absent}, register: r15_cannot_remove}
        - {file: {path: "{{ w }}/plain", state: touch}, register: r16_cannot_touch}
        - {lineinfile: {path: /usr/no/x, line: a, create: true}, register: r17_cannot_make_folder}
      - copy:
          dest: results.log
          content: |
            {% for name in q('varnames', '^r[0-9]') | sort %}
            {% set r = lookup('vars', name) %}
            {{ name }} {{ r is failed }} {{ r is changed }} {{ r.state | default('') if 'touch' not in name and 'into' not in name else '' }} {{ r.stdout_lines | default('') }} {{ r.msg | default('') | regex_replace('^Task failed: ', '') | regex_search('^[^:.(]*') }}
            {% endfor %}
  site.j2: a
expect:
  exit: 0
  recap:
    h1: ok=26 changed=14 ignored=9
  files:
    group.log: |
      w/shared/link root
    results.log: |
      r01_with_acl False True  ['# file: .', '# file: remote', '# file: tree'] 
      r02_link_group False True link  
      r03_still_a_file False True file  
      r04_null_force False False   
      r05_preserved_text False True file  
      r06_file_in_the_way True False   Failed to get information on remote file 
      r07_local_follow False True file  
      r08_loses_value False True file  option changed
      r09_link False False link  OK
      r10_no_group True False   Unable to process replace due to error
      r11_into_folder True False   attempted to take checksum of directory
      r12_no_folder True False   Destination w/no does not exist
      r13_no_key False False file  
      r14_deep_query True False   'recursive' MUST NOT be set when 'state=query'
      r14_describes_dest True False file  Request failed
      r14_tidy_path False True  ['/tmp/many'] 
      r15_cannot_remove True False file  Unlinking failed
      r16_cannot_touch True False   Error while updating modification or access time
      r17_cannot_make_folder True False   Error creating /usr/no 
    w/: folder
    w/dir/: folder
    w/hosts: ''
    w/ini: |
      [s]
      b
      b = 2
    w/inilink:
      link: ini
    w/kept: |
      kept
    w/plain: |
      plain
    w/private: a
    w/rendered: a
    w/shared/: folder
    w/shared/link:
      link: ../plain
  modes:
    w/private: '0600'
    w/shared/: '2775'
