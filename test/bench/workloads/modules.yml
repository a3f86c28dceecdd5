# A task for each module that touches a host. test/bench/modules.ts gives the format.
- {task: {command: 'true'}, trips: [1, 1], eachItem: true}
- {form: creates, task: {command: {cmd: touch /srv/made, creates: /srv/made}}}
- {task: {shell: 'true'}, trips: [1, 1], eachItem: true}
- {task: {raw: 'true'}, trips: [1, 1], eachItem: true}
- {task: {script: script.sh}, before: 'echo true >script.sh', trips: [1, 1], eachItem: true}
- {task: {expect: {command: sh -c 'echo name; read name', responses: {name: ann}}}, slow: true, trips: [3, 2], eachItem: true}
- {form: async, task: {command: 'true', async: 10, poll: 0, register: job}, trips: [1, 1], eachItem: true}
- {task: {async_status: {jid: '{{ (job.results | default([job]))[0].ansible_job_id }}'}}, trips: [1, 1]}

- {task: {file: {path: /srv/folder, state: directory, owner: daemon, mode: '0750'}}}
- {form: link, task: {file: {path: /srv/link, src: /etc/passwd, state: link}}}
- {form: a link with no state, task: {file: {path: /srv/link, owner: daemon, follow: false}}, trips: [3, 2]}
- form: recurse
  before: mkdir -p /srv/tree/below; echo a >/srv/tree/a; echo b >/srv/tree/below/b
  task: {file: {path: /srv/tree, recurse: true, owner: daemon}}
- {task: {copy: {content: text, dest: /srv/copy}}}
- {form: 3 MB, before: head -c 3M /dev/zero >large, task: {copy: {src: large, dest: /srv/large}}, trips: [4, 1]}
- {form: a tree, before: cp -r /srv/tree ., task: {copy: {src: tree, dest: /srv/sent}}}
- {form: remote_src, task: {copy: {src: /etc/passwd, dest: /srv/passwd, remote_src: true}}}
- {form: a tree with remote_src, task: {copy: {src: /srv/tree, dest: /srv/copied, remote_src: true}}, trips: [4, 3]}
- {before: "echo '{{ 1 }}' >page.j2", task: {template: {src: page.j2, dest: /srv/page}}}
- {task: {lineinfile: {path: /srv/lines, line: one, create: true}}}
- {task: {blockinfile: {path: /srv/block, block: text, create: true}}}
- {task: {replace: {path: /srv/lines, regexp: one, replace: two}}}
- {task: {ini_file: {path: /srv/ini, section: a, option: b, value: c}}}
- {task: {assemble: {src: /srv/tree, dest: /srv/whole}}, trips: [3, 2]}
- {task: {stat: {path: /etc/passwd}}, trips: [1, 1]}
- {task: {slurp: {src: /etc/passwd}}, trips: [1, 1]}
- {task: {fetch: {src: /etc/passwd, dest: fetched}}, trips: [1, 1]}
- {task: {find: {paths: /srv/tree, recurse: true}}, trips: [1, 1]}
- {task: {tempfile: {}}, trips: [1, 1], eachItem: true}
- {task: {acl: {path: /srv/copy, entity: daemon, etype: user, permissions: r, state: present}}}
- {task: {synchronize: {src: tree, dest: /srv/synced}}, eachItem: true}
- {task: {archive: {path: /srv/tree, dest: /srv/packed.tgz}}, trips: [5, 5], eachItem: true}
- form: a tar on the host
  before: mkdir /srv/out{1..4}; tar -czf tree.tgz tree; zip -qr /srv/tree.zip tree; cp tree.tgz /srv
  task: {unarchive: {src: /srv/tree.tgz, dest: /srv/out1, remote_src: true}}
  eachItem: true
- {form: a tar with owner, task: {unarchive: {src: /srv/tree.tgz, dest: /srv/out4, remote_src: true, owner: daemon}}, trips: [3, 2], eachItem: true}
- {form: a tar to send, task: {unarchive: {src: tree.tgz, dest: /srv/out2}}, trips: [3, 3], eachItem: true}
- {form: a zip on the host, task: {unarchive: {src: /srv/tree.zip, dest: /srv/out3, remote_src: true}}, trips: [4, 4], eachItem: true}

- {task: {uri: {url: 'http://localhost:8080/hello'}}, trips: [1, 1], eachItem: true}
- {task: {get_url: {url: 'http://localhost:8080/hello', dest: /srv/hello}}, trips: [4, 3], eachItem: true}
- {form: force, task: {get_url: {url: 'http://localhost:8080/hello', dest: /srv/forced, force: true}}, trips: [4, 4], eachItem: true}
- form: checksum
  task: {get_url: {url: 'http://localhost:8080/hello', dest: /srv/summed, checksum: 'md5:b1946ac92492d2347c6235b4d2611184'}}
  trips: [5, 1]
- before: git init -qb main /srv/git; git -C /srv/git -c user.name=a -c user.email=a@b commit -qm one --allow-empty
  task: {git: {repo: /srv/git, dest: /srv/clone}}
  trips: [3, 2]
  eachItem: true
- {form: a named version, task: {git: {repo: /srv/git, dest: /srv/named, version: main}}, trips: [2, 2], eachItem: true}
- {before: svnadmin create /srv/svn, task: {subversion: {repo: 'file:///srv/svn', dest: /srv/checkout}}, slow: true, trips: [3, 2], eachItem: true}
- {form: a path, task: {wait_for: {path: /etc/passwd}}, trips: [1, 1], eachItem: true}
- {task: {wait_for_connection: {}}, trips: [1, 1], eachItem: true}

- {task: {apt: {name: play-b}}, slow: true}
- {form: installed, task: {apt: {name: dpkg}}, trips: [1, 1]}
- {form: latest, task: {apt: {name: play-a, state: latest}}, slow: true}
- {form: update_cache, task: {apt: {name: play-a, update_cache: true}}, slow: true, trips: [2, 2], eachItem: true}
- {task: {package: {name: dpkg}}}
- {task: {package_facts: {}}, trips: [1, 1], eachItem: true}
- {task: {dpkg_selections: {name: dpkg, selection: hold}}}
- {task: {debconf: {name: tzdata, question: tzdata/Areas, value: Asia, vtype: select}}, slow: true}
- {task: {apt_key: {file: /srv/signing-key.asc}}, slow: true, trips: [4, 2]}
- {task: {apt_repository: {repo: 'deb [trusted=yes] file:/srv/other ./', update_cache: false}}, trips: [3, 1]}
- {task: {deb822_repository: {name: more, uris: 'file:/srv/more', suites: ./}}}
- {task: {dnf: {name: play-b, use_backend: dnf4}}, lab: with-packages rpm, slow: true, trips: [4, 1]}
- {task: {yum_repository: {name: more, description: More, baseurl: 'file:///srv/more', reposdir: /srv}}}
- {task: {rpm_key: {key: /srv/signing-key.asc}}, slow: true}
- {task: {pacman: {name: play-b}}, lab: with-packages pacman, before: pacman -Sy, slow: true, trips: [4, 1], eachItem: true}
- {task: {apk: {name: a}}, standIn: [apk-stand-in, apk], before: 'mkdir -p /etc/apk; touch /etc/apk/world', eachItem: true}
- {task: {pip: {name: play-b, break_system_packages: true}}, lab: with-packages wheel, slow: true, trips: [2, 2], eachItem: true}

- {task: {ping: {}}, trips: [1, 1]}
- {task: {setup: {}}, trips: [1, 1], eachItem: true}
- {task: {mount_facts: {}}, trips: [2, 2], eachItem: true}
- {task: {service_facts: {}}, slow: true, trips: [1, 1], eachItem: true}
- {task: {getent: {database: passwd}}, trips: [1, 1], eachItem: true}
- {task: {group: {name: staff2}}}
- {task: {user: {name: ann, shell: /bin/sh, groups: [staff2]}}}
- {task: {authorized_key: {user: ann, key: ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIG5vdCBhIHJlYWwga2V5LCBvbmx5IGEgc2FtcGxl}}}
- task:
    known_hosts:
      {name: web, path: /srv/known, key: web ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIG5vdCBhIHJlYWwga2V5LCBvbmx5IGEgc2FtcGxl}
- {task: {cron: {name: nap, job: 'true'}}}
- before: printf '[Service]\nExecStart=/bin/sleep 999\n' | tee /etc/systemd/system/nap{1,2}.service >/dev/null
  task: {service: {name: nap1, state: started}}
- {task: {systemd_service: {name: nap2, state: started}}}
- before: printf '#!/bin/sh\n. /lib/lsb/init-functions\n' | install /dev/stdin /etc/init.d/old; systemctl daemon-reload
  task: {sysvinit: {name: old, state: started}}
- before: mount --bind /proc/sys/net /proc/sys/net; mount -o remount,bind,rw /proc/sys/net
  task: {sysctl: {name: net.ipv4.ip_default_ttl, value: '70', sysctl_file: /srv/sysctl.conf}}
- {task: {mount: {path: /srv/mounted, src: tmpfs, fstype: tmpfs, state: mounted}}, trips: [3, 1]}
- before: |
    mkdir -p /etc/systemd/system/dbus.socket.d; cp /etc/systemd/system/{service.d,dbus.socket.d}/lab.conf
    systemctl daemon-reload; systemctl start dbus.socket dbus.service
  task: {hostname: {name: localhost}}
  eachItem: true
  slow: true
- {task: {timezone: {name: Asia/Tokyo}}, slow: true}
- {task: {locale_gen: {name: de_DE}}, before: 'sed -i "s/^[^#]/# &/" /etc/locale.gen', slow: true, trips: [3, 1]}
- {task: {alternatives: {name: nap, link: /usr/local/bin/nap, path: /bin/sleep}}}
- {task: {pam_limits: {domain: ann, limit_type: soft, limit_item: nofile, value: '4096'}}}
- before: mkdir -p /etc/selinux/mls/policy; printf 'SELINUX=permissive\nSELINUXTYPE=mls\n' >/etc/selinux/config
  task: {selinux: {state: disabled}}
- {task: {modprobe: {name: nap, state: absent, persistent: present}}, untimed: true, trips: [3, 2]}
- before: |
    printf '#!/bin/sh\ncase $2 in --list) cat /run/policy;; -N) echo "web (on , on)" >/run/policy;; *) echo web_t tcp 81 >/run/policy;; esac\n' |
      install /dev/stdin /usr/local/sbin/semanage
    echo 'web (off , off)' >/run/policy
  task: {seboolean: {name: web, state: true, persistent: true, ignore_selinux_state: true}}
  untimed: true
- {task: {seport: {ports: '81', proto: tcp, setype: web_t, ignore_selinux_state: true}}, untimed: true}
- {task: {iptables: {chain: INPUT, protocol: tcp, destination_port: '22', jump: ACCEPT}}}
- {task: {ufw: {rule: allow, port: '22'}}, slow: true, trips: [1, 1], eachItem: true}
- before: firewalld --nopid; until firewall-cmd -q --state; do sleep 0.1; done
  task: {firewalld: {service: http, state: enabled, permanent: true, immediate: true}}
  slow: true
