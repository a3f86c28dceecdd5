about: Python modules from library/, a role and an adjacent collection, with shared code, redirects and action groups
needs: [ansible]
argv: [site.yml, -i, 'h1,', -c, local, --diff]
output_has: ['+new text', 'mind the gap', 'it broke']
output_lacks: [hunter2-secret]
files:
  module_utils/greeting/__init__.py: |
    from .words import (  # two (2) names
        HELLO,
        BYE as FAREWELL,
    )
  module_utils/greeting/words.py: |
    HELLO, BYE = 'héllo', 'bye'
  library/greet.py: |
    #!/usr/bin/python
    import os
    from ansible.module_utils.basic import AnsibleModule
    from ansible.module_utils.greeting import HELLO
    m = AnsibleModule(dict(name=dict(required=True), data=dict(type='raw'), token=dict(no_log=True), crash=dict(type='bool')), supports_check_mode=True)
    if m.params['crash']:
        raise ValueError('it broke')
    m.warn('mind the gap')
    m.exit_json(changed=True, text='%s %s' % (HELLO, m.params['name']), data=m.params['data'], token=m.params['token'],
                check=m.check_mode, hidden=m.no_log, colour=os.environ.get('COLOUR'), ansible_facts=dict(greeted=m.params['name']),
                diff=[dict(before='old text\n', after='new text\n')])
  roles/r/library/ping.py: |
    #!/usr/bin/python
    from ansible.module_utils.basic import *
    AnsibleModule({}).exit_json(ping='mine')
  roles/r/tasks/main.yml: |
    - {ping: {}, register: own}
    - {ping: {}, register: unchecked, check_mode: true}
    - {ansible.builtin.ping: {}, register: builtin}
  collections/ansible_collections/acme/tools/meta/runtime.yml: |
    action_groups:
      base: [echo]
      wide: [{metadata: {extend_group: base}}]
    plugin_routing:
      modules:
        old_echo: {redirect: acme.tools.echo}
      module_utils:
        former: {redirect: acme.tools.shared}
  collections/ansible_collections/acme/tools/plugins/module_utils/shared.py: |
    SPEC = dict(a={}, b={})
  collections/ansible_collections/acme/tools/plugins/modules/echo.py: &echo |
    #!/usr/bin/python
    from ansible.module_utils.basic import AnsibleModule
    from ..module_utils.former import SPEC
    m = AnsibleModule(SPEC)
    m.exit_json(**m.params)
  collections/ansible_collections/acme/tools/plugins/modules/fronted.py: *echo
  collections/ansible_collections/acme/tools/plugins/action/fronted.py: |
    from ansible.plugins.action import ActionBase
    class ActionModule(ActionBase):
        def run(self, tmp=None, task_vars=None):
            result = super().run(tmp, task_vars)
            result.update(self._execute_module(module_args=dict(self._task.args, b=task_vars['greeted']), task_vars=task_vars))
            return result
  site.yml: |
    - hosts: all
      gather_facts: false
      collections: [acme.tools]
      roles: [r]
      tasks:
        - greet: {name: "it's $(me)", data: [1.5, {k: null}, "{{ '{{ 1 }}' }}"], token: hunter2-secret}
          environment: {COLOUR: red}
          register: first
        - {greet: name=b, check_mode: true, no_log: true, register: checked}
        - {greet: {}, ignore_errors: true, register: lacking}
        - {greet: {name: c, crash: true}, ignore_errors: true, register: crashed}
        - {echo: {a: '{{ item }}'}, loop: [x, y], module_defaults: {group/acme.tools.wide: {b: grouped}}, register: looped}
        - {acme.tools.old_echo: {a: moved}, register: moved}
        - {fronted: {a: z}, register: fronted}
        - {echo: {a: polled}, async: 60, poll: 1, register: polled}
        - {echo: {a: later}, async: 60, poll: 0, register: job}
        - {async_status: {jid: '{{ job.ansible_job_id }}'}, register: later, until: later.finished, retries: 60, delay: 1}
        - copy:
            dest: out.json
            content: "{{ results | to_nice_json }}"
          vars:
            results:
              whole: '{{ [own, unchecked, builtin, first, checked, lacking, moved, fronted] }}'
              parts: '{{ [greeted, crashed.failed, looped.results | map(attribute="b"), polled.a, later.a] }}'
expect:
  exit: 0
  recap:
    h1: ok=13 changed=4 skipped=1 ignored=2
  files:
    out.json: |-
      {
          "parts": [
              "b",
              true,
              [
                  "grouped",
                  "grouped"
              ],
              "polled",
              "later"
          ],
          "whole": [
              {
                  "changed": false,
                  "failed": false,
                  "ping": "mine"
              },
              {
                  "changed": false,
                  "failed": false,
                  "msg": "remote module (ping) does not support check mode",
                  "skipped": true
              },
              {
                  "changed": false,
                  "failed": false,
                  "ping": "pong"
              },
              {
                  "ansible_facts": {
                      "greeted": "it's $(me)"
                  },
                  "changed": true,
                  "check": false,
                  "colour": "red",
                  "data": [
                      1.5,
                      {
                          "k": null
                      },
                      "{{ 1 }}"
                  ],
                  "diff": [
                      {
                          "after": "new text\n",
                          "before": "old text\n"
                      }
                  ],
                  "failed": false,
                  "hidden": false,
                  "text": "h\u00e9llo it's $(me)",
                  "token": "VALUE_SPECIFIED_IN_NO_LOG_PARAMETER",
                  "warnings": [
                      "mind the gap"
                  ]
              },
              {
                  "ansible_facts": {
                      "greeted": "b"
                  },
                  "changed": true,
                  "check": true,
                  "colour": null,
                  "data": null,
                  "diff": [
                      {
                          "after": "new text\n",
                          "before": "old text\n"
                      }
                  ],
                  "failed": false,
                  "hidden": true,
                  "text": "h\u00e9llo b",
                  "token": null,
                  "warnings": [
                      "mind the gap"
                  ]
              },
              {
                  "changed": false,
                  "exception": "(traceback unavailable)",
                  "failed": true,
                  "msg": "missing required arguments: name"
              },
              {
                  "a": "moved",
                  "b": null,
                  "changed": false,
                  "failed": false
              },
              {
                  "a": "z",
                  "b": "b",
                  "changed": false,
                  "failed": false
              }
          ]
      }
