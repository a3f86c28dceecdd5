about: "The default format, for results that hold nothing particular to a machine."
argv: ["site.yml", "-i", "h1,", "-c", "local", "--diff"]
exact_stdout: true
env: {ANSIBLE_SHOW_CUSTOM_STATS: "1"}
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      roles: [r]
      tasks:
      - debug: {msg: "hi é"}
      - debug: {var: nope}
      - {debug: {var: item}, loop: [1]}
      - {name: "loop {{ inventory_hostname }} {{ nope }}", debug: {msg: "{{ item }}"}, loop: [1, {a: b}], when: item != 1}
      - {command: "true", loop: [1, 2], loop_control: {label: "n{{ item }}"}}
      - {command: "true", loop: [1], when: false}
      - {command: "true", loop: []}
      - {command: "true", no_log: true, loop: [1]}
      - {debug: {msg: x}, no_log: true}
      - {assert: {that: true}}
      - {assert: {that: true}, loop: [1]}
      - {assert: {that: true, quiet: true}}
      - {include_tasks: t.yml, loop: [a]}
      - {include_tasks: t.yml, when: false}
      - {name: named, include_role: {name: r}}
      - {copy: {content: "a\nb", dest: out}, notify: h}
      - {file: {path: out, mode: "0600"}, delegate_to: localhost}
      - meta: flush_handlers
      - {meta: end_host, when: false}
      - {set_stats: {data: {a: 1, b: [1]}}}
      - {set_stats: {data: {a: 2, b: [2]}}}
      - {set_stats: {data: {c: x}, per_host: true}}
      handlers: [{name: h, debug: {msg: h}}]
    - {name: Nobody, hosts: nobody}
  t.yml: |
    - ansible.builtin.debug: {msg: t}
  roles/r/tasks/main.yml: |
    - debug: {msg: r}
    - {name: inner, include_role: {name: s}}
    - include_role: {name: s}
  roles/s/tasks/main.yml: |
    - meta: noop
expect:
  exit: 0
  recap:
    h1: ok=25 changed=4 skipped=3
  files:
    out: |-
      a
      b
  modes:
    out: '0600'
  stdout: "\nPLAY [all] *********************************************************************\n\nTASK [r : debug] ***************************************************************\nok: [h1] => {\n    \"msg\": \"r\"\n}\n\nTASK [inner] *******************************************************************\nincluded: s for h1\n\nTASK [s : meta] ****************************************************************\n\nTASK [include_role : s] ********************************************************\nincluded: s for h1\n\nTASK [s : meta] ****************************************************************\n\nTASK [debug] *******************************************************************\nok: [h1] => {\n    \"msg\": \"hi é\"\n}\n\nTASK [debug] *******************************************************************\nok: [h1] => {\n    \"nope\": \"<< error 1 - 'nope' is undefined >>\"\n}\n\nTASK [debug] *******************************************************************\nok: [h1] => (item=1) => {\n    \"item\": 1\n}\n\nTASK [loop h1 << error 1 - 'nope' is undefined >>] *****************************\nskipping: [h1] => (item=1) \nok: [h1] => (item={'a': 'b'}) => {\n    \"msg\": {\n        \"a\": \"b\"\n    }\n}\n\nTASK [command] *****************************************************************\nchanged: [h1] => (item=n1)\nchanged: [h1] => (item=n2)\n\nTASK [command] *****************************************************************\nskipping: [h1] => (item=1) \nskipping: [h1]\n\nTASK [command] *****************************************************************\nskipping: [h1]\n\nTASK [command] *****************************************************************\nchanged: [h1] => (item=(censored due to no_log))\n\nTASK [debug] *******************************************************************\nok: [h1]\n\nTASK [assert] ******************************************************************\nok: [h1] => {\n    \"changed\": false,\n    \"msg\": \"All assertions passed\"\n}\n\nTASK [assert] ******************************************************************\nok: [h1] => (item=1) => {\n    \"ansible_loop_var\": \"item\",\n    \"changed\": false,\n    \"item\": 1,\n    \"msg\": \"All assertions passed\"\n}\n\nTASK [assert] ******************************************************************\nok: [h1]\n\nTASK [include_tasks] ***********************************************************\nincluded: $CASE/t.yml for h1 => (item=a)\n\nTASK [ansible.builtin.debug] ***************************************************\nok: [h1] => {\n    \"msg\": \"t\"\n}\n\nTASK [include_tasks] ***********************************************************\nskipping: [h1]\n\nTASK [named] *******************************************************************\nincluded: r for h1\n\nTASK [r : debug] ***************************************************************\nok: [h1] => {\n    \"msg\": \"r\"\n}\n\nTASK [inner] *******************************************************************\nincluded: s for h1\n\nTASK [s : meta] ****************************************************************\n\nTASK [include_role : s] ********************************************************\nincluded: s for h1\n\nTASK [s : meta] ****************************************************************\n\nTASK [copy] ********************************************************************\n--- before\n+++ after: out\n@@ -0,0 +1,2 @@\n+a\n+b\n\\ No newline at end of file\n\nchanged: [h1]\n\nTASK [file] ********************************************************************\n--- before\n+++ after\n@@ -1,4 +1,4 @@\n {\n-    \"mode\": \"0644\",\n+    \"mode\": \"0600\",\n     \"path\": \"out\"\n }\n\nchanged: [h1 -> localhost]\n\nTASK [meta] ********************************************************************\n\nRUNNING HANDLER [h] ************************************************************\nok: [h1] => {\n    \"msg\": \"h\"\n}\n\nTASK [meta] ********************************************************************\nskipping: [h1]\n\nTASK [set_stats] ***************************************************************\nok: [h1]\n\nTASK [set_stats] ***************************************************************\nok: [h1]\n\nTASK [set_stats] ***************************************************************\nok: [h1]\n\nPLAY [Nobody] ******************************************************************\nskipping: no hosts matched\n\nPLAY RECAP *********************************************************************\nh1                         : ok=25   changed=4    unreachable=0    failed=0    skipped=3    rescued=0    ignored=0   \n\n\nCUSTOM STATS: ******************************************************************\n\th1: { \"c\": \"x\"}\n\n\tRUN: { \"a\": 3, \"b\": [  1,  2 ]}\n\n"
