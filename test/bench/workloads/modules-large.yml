# Large inputs for the modules. test/bench/modules.ts gives the format.
- {form: files, size: 50000, files: true, task: {find: {paths: /srv/files, recurse: true}}}
- {form: one name among files, size: 50000, files: true, task: {find: {paths: /srv/files, recurse: true, patterns: '7.txt'}}}
- {form: contains, size: 10000, files: true, task: {find: {paths: /srv/files, recurse: true, contains: '77'}}}
- {form: checksums, size: 10000, files: true, task: {find: {paths: /srv/files, recurse: true, get_checksum: true}}}
- {form: recurse, size: 50000, files: true, task: {file: {path: /srv/files, recurse: true, owner: daemon, mode: 'u=rwX,go='}}}
- {form: a tree with remote_src, size: 10000, files: true, task: {copy: {src: /srv/files, dest: /srv/copy, remote_src: true}}}
- {form: files, size: 10000, files: true, task: {archive: {path: /srv/files, dest: /srv/all.tgz}}}
- {form: a pattern, size: 10000, files: true, task: {archive: {path: '/srv/files/*/*', exclude_path: '/srv/files/*/*1.txt', dest: /srv/all.tgz}}}
- form: tar entries
  size: 10000
  files: true
  before: mkdir /srv/out; tar -C /srv -czf /srv/all.tgz files
  task: {unarchive: {src: /srv/all.tgz, dest: /srv/out, remote_src: true, owner: daemon}}
- form: zip entries
  size: 10000
  files: true
  before: mkdir /srv/out; (cd /srv; zip -qr all.zip files)
  task: {unarchive: {src: /srv/all.zip, dest: /srv/out, remote_src: true}}
- form: fragments
  size: 5000
  before: mkdir /srv/parts; seq $N | split -l1 -a5 - /srv/parts/
  task: {assemble: {src: /srv/parts, dest: /srv/whole}}
- form: lines
  size: 50000
  before: seq $N | awk '$1 % 10 == 1 { print "[s" $1 "]" } { print "key" $1 " = value" }' >/srv/ini
  task: {ini_file: {path: /srv/ini, section: s11, option: key12, value: new}}
- {form: lines, size: 500000, before: seq $N >/srv/text, task: {blockinfile: {path: /srv/text, block: new, insertafter: '^777$'}}}
- {form: lines, size: 500000, before: seq $N >/srv/text, task: {replace: {path: /srv/text, regexp: '^(\d+)7$', replace: '\1x'}}}
- form: a loop over a file of as many lines
  size: 200
  before: seq $N >/srv/text
  task: {lineinfile: {path: /srv/text, regexp: '^{{ item }}\b', line: '{{ item }} new'}, loop: '{{ range(n) | list }}'}
- form: a loop over a file of 2 MB
  size: 100
  before: seq -f 'setting_%.0f = a value that is long enough to fill a line' 34000 >/srv/text
  task: {lineinfile: {path: /srv/text, line: 'new {{ item }}'}, loop: '{{ range(n) | list }}'}
- {form: MB, size: 30, before: 'head -c ${N}M /dev/urandom >/srv/big', task: {slurp: {src: /srv/big}}}
- {form: MB, size: 200, before: 'head -c ${N}M /dev/zero >/srv/big', task: {stat: {path: /srv/big}}}
- {form: MB, size: 100, before: 'head -c ${N}M /dev/zero >/srv/big', task: {get_url: {url: 'http://localhost:8080/big', dest: /srv/got}}}
- form: JSON rows
  size: 100000
  before: seq $N | jq -s 'map({id:., name:"a"})' >/srv/rows
  task: {uri: {url: 'http://localhost:8080/rows', return_content: true}}
- form: files
  size: 10000
  files: true
  before: (cd /srv/files; git init -q; git add .; git -c user.name=a -c user.email=a@b -c gc.auto=0 commit -qm one)
  task: {git: {repo: /srv/files, dest: /srv/clone}}
- form: keys
  size: 1000
  before: seq -f 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI%043.0f someone' $N >/srv/keys
  task: {authorized_key: {user: root, key: "{{ lookup('file', '/srv/keys') }}", exclusive: true}}
- form: a loop over a file of 10,000 lines
  size: 100
  before: seq -f 'old%.0f ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIG5vdCBhIHJlYWwga2V5LCBvbmx5IGEgc2FtcGxl' 10000 >/srv/known
  task:
    known_hosts:
      name: 'web{{ item }}'
      path: /srv/known
      key: 'web{{ item }} ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIG5vdCBhIHJlYWwga2V5LCBvbmx5IGEgc2FtcGxl'
    loop: '{{ range(n) | list }}'
- form: lines
  size: 5000
  before: |
    seq $((N / 2)) | sed 's/.*/#Ansible: job&\n* * * * * true &/' | crontab -
  task: {cron: {name: job7, job: 'false'}}
- {form: a loop, size: 200, task: {user: {name: 'user{{ item }}', groups: [users]}, loop: '{{ range(n) | list }}'}}
- {form: a loop, size: 100, task: {group: {name: 'group{{ item }}'}, loop: '{{ range(n) | list }}'}}
- form: a loop
  size: 100
  task: {iptables: {chain: INPUT, protocol: tcp, destination_port: '{{ item + 1 }}', jump: ACCEPT}, loop: '{{ range(n) | list }}'}
- form: a loop
  size: 50
  before: for i in $(seq 0 $N); do printf '[Service]\nExecStart=/bin/sleep 999\n' >/etc/systemd/system/nap$i.service; done
  task: {systemd_service: {name: 'nap{{ item }}', state: started}, loop: '{{ range(n) | list }}'}
- form: lines
  size: 5000
  before: seq -f 'a.b%.0f = 1' $N >/srv/sysctl.conf
  task: {sysctl: {name: a.b7, value: '2', sysctl_file: /srv/sysctl.conf, reload: false}}
- form: lines
  size: 5000
  before: seq -f 'tmpfs /mnt/%.0f tmpfs defaults 0 0' $N >/etc/fstab
  task: {mount: {path: /mnt/7, src: tmpfs, fstype: tmpfs, opts: ro, state: present}}
- form: accounts
  size: 50000
  before: seq $N | awk '{ print "u" $1 ":x:" $1 + 5000 ":100::/:/bin/sh" }' >>/etc/passwd
  task: {getent: {database: passwd}}
- form: a password among accounts
  size: 50000
  before: seq $N | awk '{ print "u" $1 ":x:" $1 + 5000 ":100::/:/bin/sh" >>"/etc/passwd"; print "u" $1 ":*:1:0:9:7:::" >>"/etc/shadow" }'
  task: {user: {name: 'u{{ n }}', password_lock: true, create_home: false}}
- form: packages in one task
  size: 200
  before: |
    for i in $(seq 0 $N); do
      mkdir -p /srv/build/DEBIAN; file=/srv/deb/many$i.deb
      printf 'Package: many%s\nVersion: 1\nArchitecture: all\nMaintainer: a <a@b>\nDescription: a\n' $i >/srv/build/DEBIAN/control
      dpkg-deb -Znone --build /srv/build $file >/dev/null
      (cat /srv/build/DEBIAN/control; printf 'Filename: ./many%s.deb\nSize: %s\nSHA256: %.64s\n\n' $i $(stat -c %s $file) "$(sha256sum <$file)") >>/srv/deb/Packages
    done
    apt-get update -qq
  task: {apt: {name: "{{ range(n) | map('regex_replace', '^', 'many') | list }}"}}
- form: a loop
  size: 20
  before: mkdir -p /run/dbus; dbus-daemon --system --fork; firewalld --nopid; until firewall-cmd -q --state; do sleep 0.1; done
  task: {firewalld: {port: '{{ item + 1 }}/tcp', state: enabled, permanent: true, immediate: true}, loop: '{{ range(n) | list }}'}
