about: The options of deletes, conditions, scaling and Services that the other cases leave out, and kustomize's opt_dirs.
argv: [site.yml]
lab: [with-cluster]
needs: [kube-apiserver, kustomize, jq]
after: |
  "$LAB/cluster-results" 'walk(if type == "object" and (.kind | IN("Deployment", "Pod")) and .spec then {name: .metadata.name, replicas: .spec.replicas, grace: .metadata.deletionGracePeriodSeconds} else . end)'
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      ignore_errors: true
      vars:
        ansible_python_interpreter: "{{ ansible_playbook_python }}"
      module_defaults:
        group/k8s: {namespace: default}
      tasks:
        - k8s: {src: objects.yml}
        - k8s: {kind: Pod, name: p, state: absent, delete_options: {gracePeriodSeconds: 77}}
          register: r_grace
        - k8s: {kind: ConfigMap, name: c, state: absent, delete_options: {preconditions: {resourceVersion: "1"}}}
          register: r_old_version
        - k8s: {kind: ConfigMap, name: c, state: absent, delete_options: {preconditions: {resourceVersion: "{{ lookup('kubernetes.core.k8s', kind='ConfigMap', namespace='default', resource_name='c').metadata.resourceVersion }}"}}}
          register: r_version
        - k8s: {src: web.yml, wait: true, wait_sleep: 1, wait_condition: {type: Available, status: "False", reason: MinimumReplicasUnavailable}}
          register: r_condition_false
        - k8s: {src: web.yml, wait: true, wait_sleep: 1, wait_timeout: 1, wait_condition: {type: Available, status: Unknown}}
          changed_when: false
          register: r_condition_unknown
        - k8s_info: {api_version: apps/v1, kind: Deployment, name: web, wait: true, wait_sleep: 1, wait_condition: {type: Available, status: false, reason: MinimumReplicasUnavailable}}
          register: r_info_condition
        - k8s_info: {api_version: apps/v1, kind: Deployment, name: web, wait: true, wait_sleep: 1, wait_timeout: 1, wait_condition: {type: Available, status: false, reason: Other}}
          register: r_info_reason
        - kubernetes.core.k8s_json_patch: {api_version: apps/v1, kind: Deployment, name: web, patch: [{op: replace, path: /spec/replicas, value: 2}], wait: true, wait_sleep: 1, wait_timeout: 1, wait_condition: {type: Available}}
          register: r_patch_timeout
        - kubernetes.core.k8s_json_patch: {api_version: apps/v1, kind: Deployment, name: web, patch: [{op: replace, path: /spec/replicas, value: 3}], wait: true, wait_sleep: 1, wait_condition: {type: Available, status: "False"}}
          register: r_patch_condition
        - kubernetes.core.k8s_scale: {src: "{{ playbook_dir }}/web.yml", replicas: 0, wait_sleep: 1}
          register: r_scale_src
        - kubernetes.core.k8s_service: {name: a, src: "{{ playbook_dir }}/service.yml"}
          register: r_service_src
        - kubernetes.core.k8s_service: {name: b, ports: [{name: a, port: 80}, {name: b, port: 81}], selector: {a: b}, apply: true}
          register: r_service_apply
        - kubernetes.core.k8s_service: {name: b, ports: [{name: a, port: 80}], selector: {c: d}, apply: true}
          register: r_service_apply_again
        - kubernetes.core.k8s_service: {name: b, ports: [{port: 82}], force: true}
          register: r_service_force
        - kubernetes.core.k8s_service: {name: c, type: ClusterIP, ports: [{port: 80}], selector: {a: given, b: given}, definition: {metadata: {name: d, namespace: other}, spec: {type: NodePort, ports: [{port: 81}], selector: {a: defined, c: defined}}}}
          register: r_service_both
        - set_fact:
            by_path: "{{ lookup('kubernetes.core.kustomize', dir='overlay', opt_dirs=[playbook_dir ~ '/empty']) }}"
            by_folder: "{{ lookup('kubernetes.core.kustomize', dir='overlay', opt_dirs=[playbook_dir ~ '/bin']) }}"
          register: r_kustomize
        - copy:
            content: "{{ dict(names | zip(query('vars', *names))) | to_json }}"
            dest: results.json
          vars:
            names: "{{ query('varnames', '^r_') }}"
  objects.yml: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}}
    ---
    {apiVersion: v1, kind: Node, metadata: {name: n1}}
    ---
    {apiVersion: v1, kind: Pod, metadata: {name: p}, spec: {nodeName: n1, containers: [{name: a, image: one}]}}
  web.yml: |
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {replicas: 1, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: one}]}}}}
  service.yml: |
    {apiVersion: v1, kind: Service, metadata: {name: filed, labels: {a: b}}, spec: {ports: [{port: 80}]}}
  empty/: ''
  bin/kustomize: |
    #!/bin/sh
    echo "$1 from opt_dirs"
  overlay/kustomization.yaml: |
    configMapGenerator: [{name: made, literals: [a=b]}]
modes:
  bin/kustomize: "0755"
expect:
  exit: 0
  recap:
    localhost: ok=18 changed=13 ignored=3
  files:
    results.log: |
      condition_false {"changed":true,"failed":false,"method":"create","result":{"name":"web","replicas":1,"grace":null}}
      condition_unknown {"changed":false,"failed":false,"method":"update","result":{"name":"web","replicas":1,"grace":null}}
      grace {"changed":true,"failed":false,"method":"delete","result":{"name":"p","replicas":null,"grace":77}}
      info_condition {"api_found":true,"changed":false,"failed":false,"resources":[{"name":"web","replicas":1,"grace":null}]}
      info_reason {"changed":false,"failed":true,"msg":"Failed to gather information about Deployment(s) even after waiting for 1 seconds"}
      kustomize {"ansible_facts":{"by_folder":"build from opt_dirs\n","by_path":"apiVersion: v1\ndata:\n  a: b\nkind: ConfigMap\nmetadata:\n  name: made-4h2mbtbbt6\n"},"changed":false,"failed":false}
      old_version {"changed":false,"failed":true,"msg":"Failed to delete object","reason":"Conflict"}
      patch_condition {"changed":true,"failed":false,"result":{"name":"web","replicas":3,"grace":null}}
      patch_timeout {"changed":true,"failed":true,"msg":"Resource update timed out","result":{"name":"web","replicas":2,"grace":null}}
      scale_src {"changed":true,"failed":false,"result":{"name":"web","replicas":0,"grace":null}}
      service_apply {"changed":true,"failed":false,"method":"apply","result":{"apiVersion":"v1","kind":"Service","metadata":{"annotations":{"kubectl.kubernetes.io/last-applied-configuration":"{\"apiVersion\":\"v1\",\"kind\":\"Service\",\"metadata\":{\"name\":\"b\",\"namespace\":\"default\"},\"spec\":{\"ports\":[{\"name\":\"a\",\"port\":80},{\"name\":\"b\",\"port\":81}],\"selector\":{\"a\":\"b\"},\"type\":null}}"},"name":"b","namespace":"default"},"spec":{"internalTrafficPolicy":"Cluster","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","ports":[{"name":"a","port":80,"protocol":"TCP","targetPort":80},{"name":"b","port":81,"protocol":"TCP","targetPort":81}],"selector":{"a":"b"},"sessionAffinity":"None","type":"ClusterIP"},"status":{"loadBalancer":{}}}}
      service_apply_again {"changed":true,"failed":false,"method":"apply","result":{"apiVersion":"v1","kind":"Service","metadata":{"annotations":{"kubectl.kubernetes.io/last-applied-configuration":"{\"apiVersion\":\"v1\",\"kind\":\"Service\",\"metadata\":{\"name\":\"b\",\"namespace\":\"default\"},\"spec\":{\"ports\":[{\"name\":\"a\",\"port\":80}],\"selector\":{\"c\":\"d\"},\"type\":null}}"},"name":"b","namespace":"default"},"spec":{"internalTrafficPolicy":"Cluster","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","ports":[{"name":"a","port":80,"protocol":"TCP","targetPort":80}],"selector":{"c":"d"},"sessionAffinity":"None","type":"ClusterIP"},"status":{"loadBalancer":{}}}}
      service_both {"changed":true,"failed":false,"method":"create","result":{"apiVersion":"v1","kind":"Service","metadata":{"name":"c","namespace":"default"},"spec":{"internalTrafficPolicy":"Cluster","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","ports":[{"port":80,"protocol":"TCP","targetPort":80}],"selector":{"a":"given","b":"given","c":"defined"},"sessionAffinity":"None","type":"ClusterIP"},"status":{"loadBalancer":{}}}}
      service_force {"changed":true,"failed":false,"method":"replace","result":{"apiVersion":"v1","kind":"Service","metadata":{"name":"b","namespace":"default"},"spec":{"internalTrafficPolicy":"Cluster","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","ports":[{"port":82,"protocol":"TCP","targetPort":82}],"sessionAffinity":"None","type":"ClusterIP"},"status":{"loadBalancer":{}}}}
      service_src {"changed":true,"failed":false,"method":"create","result":{"apiVersion":"v1","kind":"Service","metadata":{"labels":{"a":"b"},"name":"a","namespace":"default"},"spec":{"internalTrafficPolicy":"Cluster","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","ports":[{"port":80,"protocol":"TCP","targetPort":80}],"sessionAffinity":"None","type":"ClusterIP"},"status":{"loadBalancer":{}}}}
      version {"changed":true,"failed":false,"method":"delete","result":{"apiVersion":"v1","details":{"kind":"configmaps","name":"c"},"kind":"Status","metadata":{},"status":"Success"}}
