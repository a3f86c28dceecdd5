# One application, written three ways. Each goes to a namespace of its own, with the same objects.
#   play lab -- play run playbooks/three-ways/site.yml
- name: Deploy the shop three ways
  hosts: localhost
  gather_facts: false
  vars:
    prefix: shop
    shop:
      greeting: Welcome
      services:
        web: { replicas: 2, port: 8080 }
        api: { replicas: 1, port: 9090 }
  module_defaults:
    k8s_raw:
      labels: { app.kubernetes.io/part-of: shop }
  tasks:
    - name: Make the namespaces
      k8s_raw:
        kind: Namespace
        name: '{{ prefix }}-{{ item }}'
      loop: [literal, template, script]

    - name: From literal YAML
      k8s_raw:
        src: shop.yml
        namespace: '{{ prefix }}-literal'
        release: shop

    - name: From a template
      k8s_raw:
        template: shop.yml.njk
        values: '{{ shop }}'
        schema: shop.schema.json
        namespace: '{{ prefix }}-template'
        release: shop

    - name: From a script
      k8s_raw:
        script: shop.ts
        values: '{{ shop }}'
        schema: shop.schema.json
        namespace: '{{ prefix }}-script'
        release: shop
