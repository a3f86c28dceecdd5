about: "timezone through a real systemd and its bus."
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway, with-systemd]
needs: [dbus-daemon, timedatectl]
before: |
  mkdir -p /etc/systemd/system/dbus.socket.d; printf '[Unit]\nDefaultDependencies=no\n' >/etc/systemd/system/dbus.socket.d/lab.conf
  systemctl daemon-reload; systemctl start dbus.socket dbus.service
after: |
  { timedatectl show -p Timezone; readlink -f /etc/localtime; } >state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {timezone: {name: Asia/Tokyo}, register: r1_zone}
      - {timezone: {name: Asia/Tokyo}, register: r2_again}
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
    h1: ok=3 changed=2
  files:
    results.log: |
      r1_zone changed=True failed=False 
      r2_again changed=False failed=False 
    state.log: |
      Timezone=Asia/Tokyo
      /usr/share/zoneinfo/Asia/Tokyo
