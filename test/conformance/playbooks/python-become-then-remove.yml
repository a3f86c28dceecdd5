about: a user who has run Python modules can be removed at once, and a module that outlasts its timeout is stopped
needs: [ansible]
lab: [throwaway, with-fleet]
before: $FLEET/hosts 1 >/run/hosts
argv: [site.yml, -i, /run/hosts]
files:
  library/who.py: |
    import os, pwd, time
    from ansible.module_utils.basic import AnsibleModule
    m = AnsibleModule(dict(nap=dict(type='int', default=0)))
    time.sleep(m.params['nap'])
    m.exit_json(who=pwd.getpwuid(os.getuid()).pw_name)
  site.yml: |
    - hosts: all
      gather_facts: false
      become: true
      tasks:
        - user: {name: guest1}
        - {who: {}, become_user: guest1, loop: [1, 2, 3], register: seen}
        - user: {name: guest1, state: absent, remove: true}
        - who: {}
        - {who: {nap: 4}, timeout: 1, register: slow, ignore_errors: true}
        - {who: {}, register: last}
        - delegate_to: localhost
          become: false
          copy:
            dest: out.txt
            content: "{{ seen.results | map(attribute='who') | join(' ') }} {{ slow.timedout.period }} {{ last.who }}\n"
expect:
  exit: 0
  recap:
    h0: ok=7 changed=3 ignored=1
  files:
    out.txt: |
      guest1 guest1 guest1 1 root
