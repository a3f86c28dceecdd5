about: Python lookups that evaluate templates and expressions see the task's variables
needs: [ansible]
argv: [site.yml]
files:
  page.j2: "{{ word }}-{{ sizes | length }}"
  lookup_plugins/page.py: |
    from ansible.plugins.lookup import LookupBase
    from ansible.template import trust_as_template
    class LookupModule(LookupBase):
        def run(self, terms, variables, **_):
            text = open(self.find_file_in_search_path(variables, 'templates', terms[0])).read()
            self._templar.available_variables = variables
            return [self._templar.template(trust_as_template('one\ntwo ' + text))]
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars: {word: "{{ lookup('pipe', 'echo p') }}", sizes: [1, 2], one: "{{ nothing }}"}
      tasks:
        - debug: {msg: "{{ item.a }}{{ item.b }}"}
          with_community.general.dependent: [{a: sizes}, {b: "[word, item.a]"}]
          register: pairs
        - copy:
            dest: out.txt
            content: |
              {{ pairs.results | map(attribute='msg') | list }}
              {{ query('community.general.dependent', {'a': '[word, 2]'}) }}
              {{ lookup('ansible.utils.get_path', {'a': sizes}, 'a[1]') }}
              {{ lookup('page', 'page.j2') }}
expect:
  exit: 0
  recap:
    localhost: ok=2 changed=1
  files:
    out.txt: |
      ['1p', '11', '2p', '22']
      [{'a': 'p'}, {'a': 2}]
      2
      one
      two p-2
