about: A unit that is not installed is masked, though the task then fails to stop it.
argv: [site.yml]
lab: [throwaway, with-systemd]
after: |
  find /etc/systemd/system -name 'absent-*' -printf '%f %l\n' | sort >masks.log
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      ignore_errors: true
      tasks:
        - systemd: {name: absent-a.service, state: stopped, enabled: false, masked: true}
          check_mode: true
        - systemd: {name: absent-b.service, state: stopped, enabled: false, masked: true}
        - systemd: {name: absent-b.service, state: stopped, enabled: false, masked: true}
        - systemd: {name: absent-c.service, state: stopped, masked: true, daemon_reload: true}
expect:
  exit: 0
  recap:
    localhost: ok=4 ignored=3
  files:
    masks.log: |
      absent-b.service /dev/null
      absent-c.service /dev/null
