about: "pip on local wheels, in a virtual environment that it creates."
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway, with-packages wheel]
needs: [pip3, bsdtar]
after: |
  /tmp/v/bin/pip freeze >installed.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - {pip: {name: play-a, virtualenv: /tmp/v, virtualenv_command: python3 -m venv}, check_mode: true, register: r01_no_venv}
      - {pip: {name: play-a, version: "1.0", virtualenv: /tmp/v, virtualenv_command: /usr/bin/python3 -m venv}, register: r02_first}
      - {pip: {name: "play-a>0.5,<3", virtualenv: /tmp/v}, register: r03_again}
      - {pip: {name: "Play_A>=1", virtualenv: /tmp/v}, check_mode: true, register: r04_check_same}
      - {pip: {name: "play-a==2.0", virtualenv: /tmp/v}, check_mode: true, register: r05_check_other}
      - {pip: {name: play-a, state: latest, executable: /tmp/v/bin/pip, extra_args: --no-compile, umask: "0022"}, register: r06_latest}
      - {pip: {requirements: wanted.txt, chdir: "{{ playbook_dir }}", virtualenv: /tmp/v}, register: r07_file}
      - {pip: {name: [play-a], state: absent, virtualenv: /tmp/v}, register: r08_remove}
      - {pip: {name: nope, virtualenv: /tmp/v}, register: r09_unknown}
      - {pip: {name: [a, b], version: "1", virtualenv: /tmp/v}, register: r10_ambiguous}
      - {pip: {name: [], virtualenv: /tmp/v}, register: r11_empty}
      - {pip: {name: a, executable: pip0}, register: r12_no_pip}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q('varnames', '^r[0-9]') | sort %}
            {% set result = lookup('vars', name) | dict2items | rejectattr('key', 'in', unstable) | items2dict %}
            {{ name }} {{ result | to_json(sort_keys=true) }} {{ varying | select('in', lookup('vars', name)) | join(' ') }}
            {% endfor %}
        vars:
          varying: [stdout, stderr]
          unstable: "{{ varying + ['exception', 'warnings', 'deprecations', 'stdout_lines', 'stderr_lines'] }}"
        delegate_to: localhost
  wanted.txt: |
    play-b
expect:
  exit: 0
  recap:
    h1: ok=13 changed=7 ignored=3
  files:
    installed.log: |
      play-b==1.0
      play-lib==1.0
    results.log: |
      r01_no_venv {"changed": true, "failed": false} 
      r02_first {"changed": true, "cmd": ["/tmp/v/bin/pip3", "install", "play-a==1.0"], "failed": false, "name": ["play-a"], "requirements": null, "state": "present", "version": "1.0", "virtualenv": "/tmp/v"} stdout stderr
      r03_again {"changed": false, "cmd": ["/tmp/v/bin/pip3", "install", "play-a<3,>0.5"], "failed": false, "name": ["play-a>0.5", "<3"], "requirements": null, "state": "present", "version": null, "virtualenv": "/tmp/v"} stdout stderr
      r04_check_same {"changed": false, "cmd": "/tmp/v/bin/pip3 list --format=freeze", "failed": false} stdout stderr
      r05_check_other {"changed": true, "cmd": "/tmp/v/bin/pip3 list --format=freeze", "failed": false} stdout stderr
      r06_latest {"changed": true, "cmd": ["/tmp/v/bin/pip", "install", "-U", "--no-compile", "play-a"], "failed": false, "name": ["play-a"], "requirements": null, "state": "latest", "version": null, "virtualenv": null} stdout stderr
      r07_file {"changed": true, "cmd": ["/tmp/v/bin/pip3", "install", "-r", "wanted.txt"], "failed": false, "name": null, "requirements": "wanted.txt", "state": "present", "version": null, "virtualenv": "/tmp/v"} stdout stderr
      r08_remove {"changed": true, "cmd": ["/tmp/v/bin/pip3", "uninstall", "-y", "play-a"], "failed": false, "name": ["play-a"], "requirements": null, "state": "absent", "version": null, "virtualenv": "/tmp/v"} stdout stderr
      r09_unknown {"changed": false, "cmd": ["/tmp/v/bin/pip3", "install", "nope"], "failed": true, "msg": "stdout: Looking in links: /srv/wheel\n\n:stderr: ERROR: Could not find a version that satisfies the requirement nope (from versions: none)\nERROR: No matching distribution found for nope\n"} 
      r10_ambiguous {"changed": false, "failed": true, "msg": "'version' argument is ambiguous when installing multiple package distributions. Please specify version restrictions next to each package in 'name' argument."} 
      r11_empty {"changed": false, "failed": false} 
      r12_no_pip {"changed": false, "failed": true, "msg": "Unable to find any of pip0 to use.  pip needs to be installed."} 
