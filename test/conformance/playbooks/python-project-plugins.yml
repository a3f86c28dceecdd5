about: Python filters, tests, lookups and inventory plugins of a project, a role and a collection
needs: [ansible]
argv: [site.yml, -i, racks.yml, -c, local]
output_has: ['no such colour']
files:
  racks.yml: '{plugin: racks, count: 2}'
  inventory_plugins/racks.py: |
    from ansible.plugins.inventory import BaseInventoryPlugin
    DOCUMENTATION = '''
    name: racks
    options:
      plugin: {description: name}
      count: {description: hosts, type: int}
    '''
    class InventoryModule(BaseInventoryPlugin):
        NAME = 'racks'
        def parse(self, inventory, loader, path, cache=True):
            super().parse(inventory, loader, path)
            self._read_config_data(path)
            for group in ('site', 'rack'):
                inventory.add_group(group)
            inventory.add_child('site', 'rack')
            inventory.set_variable('site', 'zone', '{{ 1 + 1 }}')
            for n in range(self.get_option('count')):
                inventory.add_host('n%d' % n, 'rack')
                inventory.set_variable('n%d' % n, 'slot', n)
  filter_plugins/mine.py: |
    import jinja2
    from ansible.errors import AnsibleFilterError
    def refuse(value):
        raise AnsibleFilterError('no such colour')
    def shout(value):
        print('noise')
        return value + '!'
    class FilterModule:
        def filters(self):
            return {'same': lambda v: v, 'refuse': refuse, 'upper': shout, 'kind': lambda v: isinstance(v, float),
                    'call': lambda *a, **k: [list(a), k], 'braces': lambda v: '{{ %s }}' % v,
                    'var': jinja2.pass_context(lambda context, name: context[name])}
  roles/r/test_plugins/mine.py: |
    class TestModule:
        def tests(self):
            return {'longer': lambda text, than: len(text) > than}
  roles/r/lookup_plugins/suffixed.py: |
    from ansible.plugins.lookup import LookupBase
    DOCUMENTATION = '''
    name: suffixed
    options:
      suffix: {description: text, default: '-', vars: [{name: the_suffix}]}
    '''
    class LookupModule(LookupBase):
        def run(self, terms, variables=None, **kwargs):
            self.set_options(var_options=variables, direct=kwargs)
            note = open(self.find_file_in_search_path(variables, 'files', 'note')).read()
            return [term + self.get_option('suffix') + variables['inventory_hostname'] + note for term in terms]
  roles/r/files/note: N
  roles/r/tasks/main.yml: |
    - set_fact: {looked: "{{ query('suffixed', 'a', 'b') + [lookup('suffixed', 'c', suffix='+')] }}"}
      vars: {the_suffix: /}
    - {debug: {msg: '{{ item }}'}, with_suffixed: [d], register: looped}
  collections/ansible_collections/acme/tools/plugins/filter/maths.py: |
    class FilterModule:
        def filters(self):
            return {'double': lambda n: n * 2}
  site.yml: |
    - hosts: site
      gather_facts: false
      vars: {day: 2020-02-03, derived: '{{ slot + 10 }}', broken: '{{ nothing }}'}
      roles: [r]
      tasks:
        - {debug: {msg: '{{ 1 | refuse }}'}, ignore_errors: true}
        - copy:
            dest: '{{ inventory_hostname }}.txt'
            content: |
              {{ {80: [1.0, none, true, 'é'], '80': 2 ** 70} | same }} {{ 1.0 | kind }} {{ (day | same).year }}
              {{ 'a' | upper }} {{ 1 | call(2, k=[3]) }} {{ 7 | braces }} {{ 'derived' | var }}
              {{ ['ab', 'c'] | select('longer', 1) | list }} {{ [1, 2] | map('acme.tools.double') | list }}
              {{ nothing | same | default('unset') }} {{ 'same' is filter }} {{ 'other' is filter }}
              {{ looked }} {{ looped.results[0].msg }} {{ group_names }} {{ zone }}
expect:
  exit: 0
  recap:
    n0: ok=4 changed=1 ignored=1
    n1: ok=4 changed=1 ignored=1
  files:
    n0.txt: |
      {80: [1.0, None, True, 'é'], '80': 1180591620717411303424} True 2020
      a! [[1, 2], {'k': [3]}] {{ 7 }} 10
      ['ab'] [2, 4]
      unset True False
      ['a/n0N', 'b/n0N', 'c+n0N'] d-n0N ['rack', 'site'] {{ 1 + 1 }}
    n1.txt: |
      {80: [1.0, None, True, 'é'], '80': 1180591620717411303424} True 2020
      a! [[1, 2], {'k': [3]}] {{ 7 }} 11
      ['ab'] [2, 4]
      unset True False
      ['a/n1N', 'b/n1N', 'c+n1N'] d-n1N ['rack', 'site'] {{ 1 + 1 }}
