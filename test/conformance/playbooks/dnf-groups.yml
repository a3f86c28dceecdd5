about: "dnf installs and removes a group, and waits for its lock whatever lock_timeout says."
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway, with-packages rpm]
needs: [dnf, rpmbuild, createrepo_c]
before: |
  rm -f ~/.rpmmacros
  echo '<comps><group><id>tools</id><name>Lab Tools</name><packagelist><packagereq type="mandatory">play-b</packagereq></packagelist></group></comps>' >/srv/comps.xml
  createrepo_c --quiet -g /srv/comps.xml /srv/rpm
after: |
  rpm -qa | sort >installed.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      module_defaults: {dnf: {use_backend: dnf4}}
      tasks:
      - {dnf: {name: "@Lab Tools"}, register: r1_group}
      - {dnf: {name: "@tools"}, register: r2_again}
      - {dnf: {name: "@tools", state: absent}, register: r3_remove}
      - {dnf: {name: "@tools", state: absent}, register: r4_remove_again}
      - shell: sleep 3 >/dev/null 2>&1 & printf %s $! >/var/lib/dnf/rpmdb_lock.pid
      - {dnf: {name: play-a, lock_timeout: 0}, register: r5_locked}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q("varnames", "^r[0-9]") | sort %}{% set r = lookup("vars", name) %}
            {{ name }} changed={{ r is changed }} failed={{ r is failed }} {{ r.content | d(r.said) | d("") | trim }}
            {% endfor %}
        delegate_to: localhost
        become: false
expect:
  exit: 0
  recap:
    h1: ok=7 changed=5
  files:
    installed.log: |
      play-a-2.0-1.noarch
      play-lib-1.0-1.noarch
    results.log: |
      r1_group changed=True failed=False 
      r2_again changed=False failed=False 
      r3_remove changed=True failed=False 
      r4_remove_again changed=False failed=False 
      r5_locked changed=True failed=False 
