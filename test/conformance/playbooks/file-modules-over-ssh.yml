about: File modules over SSH with become keep owners and ACLs, respect rights, and treat a bind mount as Ansible does.
argv: [site.yml, -i, /run/hosts]
lab: [throwaway, with-fleet]
needs: [sshd, sudo, rsync, setfacl]
before: |
  $FLEET/hosts 1 >/run/hosts
  mkdir -p /srv/w/shared /srv/w/closed; cd /srv/w
  for f in acl mounted backing private; do echo old >$f; done
  chown daemon:bin acl; chmod 4750 acl; setfacl -m u:nobody:r acl; chmod 600 private; chmod 700 closed
  usermod -aG bin deploy; chown deploy:bin shared; chmod 2775 shared; mount --bind backing mounted
  for i in $(seq 12); do echo old >shared/$i; chown daemon shared/$i; chmod 604 shared/$i; done
  cd "$OLDPWD"; mkdir -p files/tree/sub; for i in $(seq 12); do echo $i | tee files/tree/$i >files/tree/sub/$i; done
after: |
  (cd /srv/w; find . -printf '%p %u:%g %m\n' | LC_ALL=C sort; getfacl -c acl; cat acl backing shared/12) >state.log
  rm -r files; ls pulled | wc -l >>state.log; rm -r pulled
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      become: true
      tasks:
        - include_tasks: round.yml
          loop: [1, 2]
          loop_control: {loop_var: round}
  round.yml: |
    - ignore_errors: true
      block:
        - {lineinfile: {path: /srv/w/acl, line: new}, register: a}
        - {copy: {content: "new\n", dest: /srv/w/mounted}, register: b}
        - {copy: {content: "new\n", dest: /srv/w/mounted, unsafe_writes: true}, register: c}
        - {copy: {content: mine, dest: /srv/w/shared/mine}, become: false, register: d}
        - {copy: {content: no, dest: /srv/w/refused}, become: false, register: e}
        - {slurp: {src: /srv/w/private}, become: false, register: f}
        - {stat: {path: /srv/w/closed/x}, become: false, register: g}
        - {stat: {path: /srv/w/private}, become: false, register: h}
        - {file: {path: /srv/w/shared/mine, owner: root}, become: false, register: i}
        - {copy: {src: tree/, dest: /srv/w/shared}, register: j}
        - {fetch: {src: /srv/w/private, dest: fetched}, register: k}
        - {ansible.posix.synchronize: {src: tree/sub, dest: /srv/w/closed/, owner: false}, register: l}
        - {ansible.posix.synchronize: {src: /srv/w/closed/sub/, dest: pulled, mode: pull}, register: m}
        - {ansible.posix.synchronize: {src: /srv/w/closed/sub/1, dest: /srv/w/near}, delegate_to: "{{ inventory_hostname }}", register: n}
    - delegate_to: localhost
      become: false
      copy:
        dest: "{{ round }}.log"
        content: |
          {% for r in [a, b, c, d, e, f, g, h, i, j, k, l, m, n] %}
          {{ loop.index }} {{ 'failed' if r is failed else r.changed }}
          {% endfor %}
          {{ e.msg }}
          {{ h.stat.readable }} {{ 'checksum' in h.stat }}
expect:
  exit: 0
  recap:
    h0: ok=32 changed=10 ignored=9
  files:
    1.log: |
      1 True
      2 failed
      3 True
      4 True
      5 failed
      6 failed
      7 failed
      8 False
      9 failed
      10 True
      11 True
      12 True
      13 True
      14 True
      Destination /srv/w not writable
      False False
    2.log: |
      1 False
      2 False
      3 False
      4 False
      5 failed
      6 failed
      7 failed
      8 False
      9 failed
      10 False
      11 False
      12 False
      13 False
      14 False
      Destination /srv/w not writable
      False False
    fetched/: folder
    fetched/h0/: folder
    fetched/h0/srv/: folder
    fetched/h0/srv/w/: folder
    fetched/h0/srv/w/private: |
      old
    state.log: |
      . root:root 755
      ./acl daemon:bin 4750
      ./backing root:root 644
      ./closed root:root 700
      ./closed/sub root:root 755
      ./closed/sub/1 root:root 644
      ./closed/sub/10 root:root 644
      ./closed/sub/11 root:root 644
      ./closed/sub/12 root:root 644
      ./closed/sub/2 root:root 644
      ./closed/sub/3 root:root 644
      ./closed/sub/4 root:root 644
      ./closed/sub/5 root:root 644
      ./closed/sub/6 root:root 644
      ./closed/sub/7 root:root 644
      ./closed/sub/8 root:root 644
      ./closed/sub/9 root:root 644
      ./mounted root:root 644
      ./near root:root 644
      ./private root:root 600
      ./shared deploy:bin 2775
      ./shared/1 daemon:bin 604
      ./shared/10 daemon:bin 604
      ./shared/11 daemon:bin 604
      ./shared/12 daemon:bin 604
      ./shared/2 daemon:bin 604
      ./shared/3 daemon:bin 604
      ./shared/4 daemon:bin 604
      ./shared/5 daemon:bin 604
      ./shared/6 daemon:bin 604
      ./shared/7 daemon:bin 604
      ./shared/8 daemon:bin 604
      ./shared/9 daemon:bin 604
      ./shared/mine deploy:bin 644
      ./shared/sub root:bin 2755
      ./shared/sub/1 root:bin 644
      ./shared/sub/10 root:bin 644
      ./shared/sub/11 root:bin 644
      ./shared/sub/12 root:bin 644
      ./shared/sub/2 root:bin 644
      ./shared/sub/3 root:bin 644
      ./shared/sub/4 root:bin 644
      ./shared/sub/5 root:bin 644
      ./shared/sub/6 root:bin 644
      ./shared/sub/7 root:bin 644
      ./shared/sub/8 root:bin 644
      ./shared/sub/9 root:bin 644
      user::rwx
      user:nobody:r--
      group::r-x
      mask::r-x
      other::---

      old
      new
      new
      12
      12
