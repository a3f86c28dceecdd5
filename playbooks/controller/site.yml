# Pushes a Template and its Vars, for the controller to keep applied. In a disposable cluster:
#   play lab -- sh -c 'play run playbooks/controller/site.yml && play controller run'
- name: Hand the shop to the controller
  hosts: localhost
  gather_facts: false
  vars:
    team: shop
    greeting: Welcome
  module_defaults:
    k8s_raw:
      namespace: '{{ team }}'
  tasks:
    - name: Install the CRDs
      k8s_raw:
        exec: [play, controller, manifests, --crds]

    - name: Make the team's namespace
      k8s_raw:
        kind: Namespace
        name: '{{ team }}'

    - name: Make the service account that the Template is applied as
      k8s_raw:
        src: account.yml

    - name: Push the variables
      k8s_raw:
        definition:
          apiVersion: play.internal/v1alpha1
          kind: Vars
          metadata: { name: production }
          spec:
            values:
              greeting: '{{ greeting }}'
              replicas: 2

    # `src` is never templated, so the braces in it reach the cluster as they are.
    - name: Push the template
      k8s_raw:
        src: template.yml
