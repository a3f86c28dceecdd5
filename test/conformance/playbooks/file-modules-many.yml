about: "Trees with enough files to be read in bulk, some with odd names, and an account whose home is not the usual one."
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway]
needs: [zip, unzip]
before: |
  mkdir -p /srv/tree/sub /srv/tar /srv/zip
  for n in $(seq 120); do echo "line $n" >/srv/tree/sub/$n.txt; done
  (cd /srv/tree; echo 'line 77' | tee ./-dash '(' 'a: b' 'é' >/dev/null; touch -d '1969-12-31 23:59:58.25 UTC' old
  cd /srv; tar -czf all.tgz tree; zip -qr all.zip tree/sub
  ln -s sub/1.txt tree/link; echo 'line 77' >'tree/two
  lines')
  useradd -m -d /srv/elsewhere ann; mkdir -p /home/ann/.ssh; echo decoy >/home/ann/.ssh/authorized_keys
after: |
  (cd /srv; diff -r tree copy/tree; cat zip/tree/sub/{5,6}.txt {elsewhere,/home/ann}/.ssh/authorized_keys
  stat -c '%U %G %a' tar/tree/sub/9.txt elsewhere/.ssh/authorized_keys; find copy/tree ! -user daemon) >state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      vars:
        work:
        - copy: {src: /srv/tree, dest: /srv/copy, remote_src: true, owner: daemon}
        - unarchive: {src: /srv/all.tgz, dest: /srv/tar, remote_src: true, owner: daemon}
        - unarchive: {src: /srv/all.zip, dest: /srv/zip, remote_src: true}
      tasks:
      - find: "{{ {'paths': '/srv/tree', 'recurse': true} | combine(item) }}"
        register: found
        loop:
        - {contains: line 77}
        - {contains: '.*e 11$'}
        - {patterns: ['?', '7.*']}
        - {patterns: ['l*', '*: *'], file_type: any, follow: true}
        - {patterns: old}
      - {copy: "{{ work[0]['copy'] }}", loop: [1, 2], register: copied}
      - {unarchive: "{{ work[item].unarchive }}", loop: [1, 1, 2, 2], register: unpacked}
      - shell: echo 'line X' >/srv/zip/tree/sub/5.txt; rm /srv/zip/tree/sub/6.txt; echo 'line XX' >/srv/copy/tree/sub/5.txt
      - {copy: "{{ work[0]['copy'] }}", register: recopied}
      - {unarchive: "{{ work[2].unarchive }}", register: repacked}
      - {authorized_key: {user: ann, key: ssh-ed25519 AAAA ann}, loop: [1, 2], register: keys}
      - copy:
          dest: results.log
          content: |
            {% for result in found.results %}
            {{ result.examined }} {{ result.files | sort(attribute='path') | map('dict2items') | map('selectattr', 'key', 'in', shown) | map('items2dict') | list | to_json(sort_keys=true) }}
            {% endfor %}
            {{ found.results[-1].files[0].mtime }}
            {{ (copied.results + unpacked.results + [recopied, repacked] + keys.results) | map(attribute='changed') | list }}
        vars:
          shown: [path, mode, size, islnk, pw_name]
expect:
  exit: 0
  recap:
    h1: ok=8 changed=7
  files:
    results.log: |
      128 [{"islnk": false, "mode": "0644", "path": "/srv/tree/(", "pw_name": "root", "size": 8}, {"islnk": false, "mode": "0644", "path": "/srv/tree/-dash", "pw_name": "root", "size": 8}, {"islnk": false, "mode": "0644", "path": "/srv/tree/a: b", "pw_name": "root", "size": 8}, {"islnk": false, "mode": "0644", "path": "/srv/tree/sub/77.txt", "pw_name": "root", "size": 8}, {"islnk": false, "mode": "0644", "path": "/srv/tree/two\nlines", "pw_name": "root", "size": 8}, {"islnk": false, "mode": "0644", "path": "/srv/tree/\u00e9", "pw_name": "root", "size": 8}]
      128 [{"islnk": false, "mode": "0644", "path": "/srv/tree/sub/11.txt", "pw_name": "root", "size": 8}]
      128 [{"islnk": false, "mode": "0644", "path": "/srv/tree/(", "pw_name": "root", "size": 8}, {"islnk": false, "mode": "0644", "path": "/srv/tree/sub/7.txt", "pw_name": "root", "size": 7}, {"islnk": false, "mode": "0644", "path": "/srv/tree/\u00e9", "pw_name": "root", "size": 8}]
      128 [{"islnk": false, "mode": "0644", "path": "/srv/tree/a: b", "pw_name": "root", "size": 8}, {"islnk": true, "mode": "0777", "path": "/srv/tree/link", "pw_name": "root", "size": 9}]
      128 [{"islnk": false, "mode": "0644", "path": "/srv/tree/old", "pw_name": "root", "size": 0}]
      -1.75
      [True, False, True, False, True, False, True, True, True, False]
    state.log: |
      line 5
      line 6
      ssh-ed25519 AAAA ann
      decoy
      daemon root 644
      ann ann 600
