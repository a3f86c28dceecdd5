about: "The time zone of a host without systemd, and compiled locales."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
needs: [locale-gen]
before: |
  ln -sf /usr/share/zoneinfo/Etc/UTC /etc/localtime; echo Etc/UTC > /etc/timezone; sed -i "s/^[^#]/# &/" /etc/locale.gen
after: |
  (cat /etc/timezone; TZ=:/etc/localtime date +%Z; grep '^[^#]' /etc/locale.gen; locale -a | grep -e ^de -e ^nl) > state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - timezone: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {name: Asia/Tokyo}
      - timezone: "{{ item }}"
        register: r2
        loop:
        - {name: Asia/Tokyo}
        - {name: Asia/Tokyo}
        - {name: Mars/Base}
      - locale_gen: "{{ item }}"
        register: r3
        loop:
        - {name: [de_DE, nl_NL]}
        - {name: de_DE}
        - {name: nl_NL, state: absent}
        - {name: nl_NL, state: absent}
        - {name: xx_XX}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results + r3.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) | regex_replace(', "msg": "Added[^"]*"', '') }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines, output, vars]
expect:
  exit: 0
  recap:
    h1: ok=4 changed=4 ignored=2
  files:
    results.log: |
      {"changed": true, "diff": {"after": {"name": "Asia/Tokyo"}, "before": {"name": "Etc/UTC"}}, "failed": false}
      {"changed": true, "diff": {"after": {"name": "Asia/Tokyo"}, "before": {"name": "Etc/UTC"}}, "failed": false}
      {"changed": false, "diff": {"after": {"name": "Asia/Tokyo"}, "before": {"name": "Asia/Tokyo"}}, "failed": false}
      {"changed": false, "failed": true, "msg": "Error message:\ngiven timezone \"Mars/Base\" is not available"}
      {"changed": true, "failed": false, "mechanism": "glibc", "name": ["de_DE", "nl_NL"], "ubuntu_mode": false}
      {"changed": false, "failed": false, "mechanism": "glibc", "name": ["de_DE"], "ubuntu_mode": false}
      {"changed": true, "failed": false, "mechanism": "glibc", "name": ["nl_NL"], "ubuntu_mode": false}
      {"changed": false, "failed": false, "mechanism": "glibc", "name": ["nl_NL"], "ubuntu_mode": false}
      {"changed": false, "failed": true, "mechanism": "glibc", "msg": "The following locales you have entered are not available on your system: xx_XX", "name": ["xx_XX"], "ubuntu_mode": false}
    state.log: |
      Asia/Tokyo
      JST
      de_DE ISO-8859-1
      de_DE
      de_DE.iso88591
      deutsch
