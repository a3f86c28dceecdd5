# A task for each module that touches a host. test/bench/modules.ts gives the format.
- {task: {command: 'true'}, trips: [1, 1, 3]}
- {form: creates, task: {command: {cmd: touch /srv/made, creates: /srv/made}}, trips: [2, 1, 1]}
- {task: {shell: 'true'}, trips: [1, 1, 3]}
- {task: {raw: 'true'}, trips: [1, 1, 3]}
- {task: {script: script.sh}, before: 'echo true >script.sh', trips: [1, 1, 3]}
- {task: {expect: {command: sh -c 'echo name; read name', responses: {name: ann}}}, slow: true}
- {form: async, task: {command: 'true', async: 10, poll: 0, register: job}}
- {task: {async_status: {jid: '{{ (job.results | default([job]))[0].ansible_job_id }}'}}}

- {task: {file: {path: /srv/folder, state: directory, owner: daemon, mode: '0750'}}}
- {form: link, task: {file: {path: /srv/link, src: /etc/passwd, state: link}}}
- {form: a link with no state, task: {file: {path: /srv/link, owner: daemon, follow: false}}}
- form: recurse
  before: mkdir -p /srv/tree/below; echo a >/srv/tree/a; echo b >/srv/tree/below/b
  task: {file: {path: /srv/tree, recurse: true, owner: daemon}}
- {task: {copy: {content: text, dest: /srv/copy}}}
- {form: 3 MB, before: head -c 3M /dev/zero >large, task: {copy: {src: large, dest: /srv/large}}}
- {form: a tree, before: cp -r /srv/tree ., task: {copy: {src: tree, dest: /srv/sent}}}
- {form: remote_src, task: {copy: {src: /etc/passwd, dest: /srv/passwd, remote_src: true}}}
- {form: a tree with remote_src, task: {copy: {src: /srv/tree, dest: /srv/copied, remote_src: true}}}
- {before: "echo '{{ 1 }}' >page.j2", task: {template: {src: page.j2, dest: /srv/page}}}
- {task: {lineinfile: {path: /srv/lines, line: one, create: true}}}
- {task: {blockinfile: {path: /srv/block, block: text, create: true}}}
- {task: {replace: {path: /srv/lines, regexp: one, replace: two}}}
- {task: {ini_file: {path: /srv/ini, section: a, option: b, value: c}}}
- {task: {assemble: {src: /srv/tree, dest: /srv/whole}}}
- {task: {stat: {path: /etc/passwd}}}
- {task: {slurp: {src: /etc/passwd}}}
- {task: {fetch: {src: /etc/passwd, dest: fetched}}}
- {task: {find: {paths: /srv/tree, recurse: true}}}
- {task: {tempfile: {}}}
- {task: {acl: {path: /srv/copy, entity: daemon, etype: user, permissions: r, state: present}}}
- {task: {synchronize: {src: tree, dest: /srv/synced}}}
- {task: {archive: {path: /srv/tree, dest: /srv/packed.tgz}}}
- form: a tar on the host
  before: mkdir /srv/out1 /srv/out2 /srv/out3; tar -czf tree.tgz tree; zip -qr /srv/tree.zip tree; cp tree.tgz /srv
  task: {unarchive: {src: /srv/tree.tgz, dest: /srv/out1, remote_src: true, owner: daemon}}
- {form: a tar to send, task: {unarchive: {src: tree.tgz, dest: /srv/out2}}}
- {form: a zip on the host, task: {unarchive: {src: /srv/tree.zip, dest: /srv/out3, remote_src: true}}}

- {task: {uri: {url: 'http://localhost:8080/hello'}}}
- {task: {get_url: {url: 'http://localhost:8080/hello', dest: /srv/hello}}}
- {form: force, task: {get_url: {url: 'http://localhost:8080/hello', dest: /srv/forced, force: true}}}
- form: checksum
  task: {get_url: {url: 'http://localhost:8080/hello', dest: /srv/summed, checksum: 'md5:b1946ac92492d2347c6235b4d2611184'}}
- before: git init -qb main /srv/git; git -C /srv/git -c user.name=a -c user.email=a@b commit -qm one --allow-empty
  task: {git: {repo: /srv/git, dest: /srv/clone}}
- {form: a named version, task: {git: {repo: /srv/git, dest: /srv/named, version: main}}}
- {before: svnadmin create /srv/svn, task: {subversion: {repo: 'file:///srv/svn', dest: /srv/checkout}}, slow: true}
- {form: a path, task: {wait_for: {path: /etc/passwd}}}
- {task: {wait_for_connection: {}}}

- {task: {apt: {name: play-b}}, slow: true}
- {form: installed, task: {apt: {name: dpkg}}}
- {form: latest, task: {apt: {name: play-a, state: latest}}, slow: true}
- {form: update_cache, task: {apt: {name: play-a, update_cache: true}}, slow: true}
- {task: {package: {name: dpkg}}}
- {task: {package_facts: {}}}
- {task: {dpkg_selections: {name: dpkg, selection: hold}}}
- {task: {debconf: {name: tzdata, question: tzdata/Areas, value: Asia, vtype: select}}, slow: true}
- {task: {apt_key: {file: /srv/signing-key.asc}}, slow: true}
- {task: {apt_repository: {repo: 'deb [trusted=yes] file:/srv/other ./', update_cache: false}}}
- {task: {deb822_repository: {name: more, uris: 'file:/srv/more', suites: ./}}}
- {task: {dnf: {name: play-b, use_backend: dnf4}}, lab: with-packages rpm, slow: true}
- {task: {yum_repository: {name: more, description: More, baseurl: 'file:///srv/more', reposdir: /srv}}}
- {task: {rpm_key: {key: /srv/signing-key.asc}}, slow: true}
- {task: {pacman: {name: play-b}}, lab: with-packages pacman, before: pacman -Sy, slow: true}
- {task: {apk: {name: a}}, standIn: [apk-stand-in, apk], before: 'mkdir -p /etc/apk; touch /etc/apk/world'}
- {task: {pip: {name: play-b, break_system_packages: true}}, lab: with-packages wheel, slow: true}

- {task: {ping: {}}}
- {task: {setup: {}}}
- {task: {mount_facts: {}}}
- {task: {service_facts: {}}, slow: true}
- {task: {getent: {database: passwd}}}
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
- before: printf '#!/bin/sh\ncase $1 in start) touch /run/old;; status) test -e /run/old || exit 3;; esac\n' | install /dev/stdin /etc/init.d/old
  task: {sysvinit: {name: old, state: started}}
- before: mount --bind /proc/sys/net /proc/sys/net; mount -o remount,bind,rw /proc/sys/net
  task: {sysctl: {name: net.ipv4.ip_default_ttl, value: '70', sysctl_file: /srv/sysctl.conf}}
- {task: {mount: {path: /srv/mounted, src: tmpfs, fstype: tmpfs, state: mounted}}}
- before: |
    mkdir -p /etc/systemd/system/dbus.socket.d; cp /etc/systemd/system/{service.d,dbus.socket.d}/lab.conf
    systemctl daemon-reload; systemctl start dbus.socket dbus.service
  task: {hostname: {name: localhost}}
  slow: true
- {task: {timezone: {name: Asia/Tokyo}}, slow: true}
- {task: {locale_gen: {name: de_DE}}, before: 'sed -i "s/^[^#]/# &/" /etc/locale.gen', slow: true}
- {task: {alternatives: {name: nap, link: /usr/local/bin/nap, path: /bin/sleep}}}
- {task: {pam_limits: {domain: ann, limit_type: soft, limit_item: nofile, value: '4096'}}}
- before: mkdir -p /etc/selinux/mls/policy; printf 'SELINUX=permissive\nSELINUXTYPE=mls\n' >/etc/selinux/config
  task: {selinux: {state: disabled}}
- {task: {iptables: {chain: INPUT, protocol: tcp, destination_port: '22', jump: ACCEPT}}}
- {task: {ufw: {rule: allow, port: '22'}}, slow: true}
- before: firewalld --nopid; until firewall-cmd -q --state; do sleep 0.1; done
  task: {firewalld: {service: http, state: enabled, permanent: true, immediate: true}}
  slow: true
