about: "Action plugins that leave the host alone: a role's own, and a collection's."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
needs: ["ansible"]
env: {"PYTHONDONTWRITEBYTECODE": "1"}
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      tasks:
      - include_role: name=r
      - {ansible.utils.update_fact: {updates: [{path: d.a, value: 2}]}, vars: {d: {a: 1}}, register: updated}
      - raw: printf '%s\n' {{ ([found.text, found.who, updated.d, updated.changed]) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
  hosts: |
    h1
    h2
  roles/r/tasks/main.yml: |
    - {read_it: {src: note}, register: found}
  roles/r/files/note: |
    noted
  roles/r/action_plugins/read_it.py: |
    from ansible.plugins.action import ActionBase
    class ActionModule(ActionBase):
        def run(self, tmp=None, task_vars=None):
            with open(self._find_needle('files', self._task.args['src'])) as file:
                return dict(text=file.read(), who=task_vars['inventory_hostname'])
expect:
  exit: 0
  recap:
    h1: ok=4 changed=2
  files:
    h1.log: |
      ["noted\n", "h1", {"a": 2}, true]
