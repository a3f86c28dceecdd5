about: What k8s does with the verdicts of validate. Under Ansible, a stand-in for the kubernetes-validate package gives them.
argv: [site.yml]
lab: [with-cluster]
needs: [kube-apiserver]
files:
  stand-in/kubernetes_validate/__init__.py: |
    from . import utils
    from .utils import ValidationError, SchemaNotFoundError, VersionNotSupportedError
    __version__ = '1.34.0'
    def latest_version(): return '1.34'
    def validate(resource, version, strict=False):
        if strict and 'dada' in resource: raise ValidationError()
  stand-in/kubernetes_validate/utils.py: |
    class SchemaNotFoundError(Exception): pass
    class VersionNotSupportedError(Exception): pass
    class ValidationError(Exception):
        version, path, message = '1.34', ['dada'], 'not a known field'
  site.yml: |
    - hosts: localhost
      gather_facts: false
      environment: {PYTHONPATH: "{{ playbook_dir }}/stand-in"}
      vars:
        ansible_python_interpreter: "{{ ansible_playbook_python }}"
      module_defaults:
        group/k8s: {namespace: default}
      tasks:
        - k8s:
            definition: "{{ {'apiVersion': 'v1', 'kind': 'ConfigMap', 'metadata': {'name': item.name}} | combine(item.more) }}"
            validate: "{{ item.validate }}"
          loop:
            - {name: sound, more: {}, validate: {fail_on_error: true, version: "1.34"}}
            - {name: refused, more: {dada: {}}, validate: {fail_on_error: true}}
            - {name: lenient, more: {dada: {}}, validate: {fail_on_error: true, strict: false}}
            - {name: warned, more: {dada: {}}, validate: {fail_on_error: false}}
            - {name: unsaid, more: {dada: {}}, validate: {strict: true}}
          ignore_errors: true
          register: tried
        - copy:
            dest: ./outcomes
            mode: "0644"
            content: |
              {% for one in tried.results %}
              {{ one.item.name }} failed={{ one is failed }} changed={{ one is changed }} made={{ query('kubernetes.core.k8s', kind='ConfigMap', namespace='default', field_selector='metadata.name=' ~ one.item.name) | length }}
              {% endfor %}
expect:
  exit: 0
  recap:
    localhost: ok=2 changed=2 ignored=1
  files:
    outcomes: |
      sound failed=False changed=True made=1
      refused failed=True changed=False made=0
      lenient failed=False changed=True made=1
      warned failed=False changed=True made=1
      unsaid failed=False changed=True made=1
