about: "apt, script, expect, git and synchronize over a real sshd, with sudo and a login password."
argv: [site.yml, -i, /run/fleet/inventory]
lab: [throwaway, with-packages deb, with-fleet]
needs: [sshpass, rsync, git]
before: |
  "$FLEET/hosts" 1 >"$FLEET/inventory"
  useradd -m ann; echo ann:secret | chpasswd
  echo 'typed ansible_host=127.0.0.1 ansible_port=2222 ansible_user=ann ansible_password=secret' | cat - "$FLEET/inventory" >/run/both
  mv /run/both "$FLEET/inventory"
  git init -q /srv/repo; echo one >/srv/repo/file; git -C /srv/repo add file
  git -C /srv/repo -c user.name=a -c user.email=a@b commit -qm one; chown -R deploy /srv/repo
  printf '%s\n' 'Package: play-a' 'Binary: play-a' 'Version: 2.0' 'Architecture: all' 'Build-Depends: play-b' 'Directory: .' \
    'Files:' " $(printf %032d 0) 1 play-a_2.0.dsc" 'Checksums-Sha256:' " $(printf %064d 0) 1 play-a_2.0.dsc" >/srv/deb/Sources
  echo 'deb-src [trusted=yes] file:/srv/deb ./' >>/etc/apt/sources.list
  echo 'APT::Build-Essential "";' >/etc/apt/apt.conf.d/lab; apt-get update -qq
after: |
  dpkg-query -W 'play-*' | awk 'NF == 2' >installed.log; cat /srv/clone*/file ~ann/sent.sh /srv/answer >copies.log
files:
  who.sh: |
    #!/bin/sh
    id -un
  site.yml: |
    - hosts: fleet
      gather_facts: false
      ignore_errors: true
      become: true
      vars: {repo: "ssh://deploy@localhost:2222/srv/repo", key: /run/fleet/key}
      tasks:
      - {apt: {name: play-a, state: build-dep}, register: r01_build_dep}
      - {apt: {name: play-a, state: build-dep}, register: r02_again}
      - {script: who.sh, register: who}
      - {set_fact: {r03_script: {said: "{{ who.stdout }}"}}}
      - {expect: {command: "sh -c 'printf Name:; read n; echo $n $(id -un) >/srv/answer'", responses: {"Name:": ann}}, register: r04_expect}
      - {git: {repo: "{{ repo }}", dest: /srv/clone0, key_file: "{{ key }}"}, register: r05_unknown_host}
      - {git: {repo: "{{ repo }}", dest: /srv/clone1, ssh_opts: "-i {{ key }} -o NoHostAuthenticationForLocalhost=yes"}, register: r06_options}
      - {git: {repo: "{{ repo }}", dest: /srv/clone2, key_file: "{{ key }}", accept_hostkey: true}, register: r07_accepted}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q("varnames", "^r[0-9]") | sort %}{% set r = lookup("vars", name) %}
            {{ name }} changed={{ r is changed }} failed={{ r is failed }} {{ r.content | d(r.said) | d("") | trim }}
            {% endfor %}
        delegate_to: localhost
        become: false
    - hosts: typed
      gather_facts: false
      tasks:
      - synchronize: {src: who.sh, dest: /home/ann/sent.sh}
expect:
  exit: 0
  recap:
    h0: ok=9 changed=6 ignored=1
    typed: ok=1 changed=1
  files:
    copies.log: |
      one
      one
      #!/bin/sh
      id -un
      ann root
    installed.log: "play-b\t1.0\nplay-lib\t1.0\n"
    results.log: |
      r01_build_dep changed=True failed=False 
      r02_again changed=False failed=False 
      r03_script changed=False failed=False root
      r04_expect changed=True failed=False 
      r05_unknown_host changed=False failed=True 
      r06_options changed=True failed=False 
      r07_accepted changed=True failed=False 
