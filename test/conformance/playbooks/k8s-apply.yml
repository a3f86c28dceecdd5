about: k8s applies on the client and on the server, merges custom resources and waits; k8s_info and the lookups read.
argv: [site.yml]
lab: [with-cluster]
needs: [kube-apiserver, kustomize, jq]
after: |
  "$LAB/cluster-results" 'walk(if type == "object" and (.kind | IN("Deployment", "ReplicaSet", "Job", "DaemonSet", "StatefulSet")) and .spec then {name: .metadata.name, replicas: (.spec.replicas // .spec.parallelism), containers: [.spec.template.spec.containers[] | {name, image, env}]} else . end)
    | .r_info_forbidden.msg |= type | del(.r_info_forbidden.reason)'
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      ignore_errors: true
      vars:
        ansible_python_interpreter: "{{ ansible_playbook_python }}"
      tasks:
        - k8s: {apply: true, definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}, data: {x: "1", y: "é"}}}
          register: r_apply_new
        - k8s: {definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}, data: {other: kept}}}
        - k8s: {apply: true, definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}, data: {x: "2"}}}
          diff: true
          register: r_apply_drops
        - k8s: {apply: true, definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}, data: {x: "2"}}}
          register: r_apply_same
        - k8s: {apply: true, definition: {apiVersion: v1, kind: Secret, metadata: {name: s, namespace: default}, stringData: {k: v}}}
          register: r_apply_secret
        - k8s: {apply: true, definition: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: default}, spec: {replicas: 0, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: one, env: [{name: A, value: a}, {name: B, value: b}]}, {name: b, image: one}]}}}}, wait: true, wait_sleep: 1}
        - k8s: {definition: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: default}, spec: {replicas: 0, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, env: [{name: C, value: c}]}]}}}}, wait: true, wait_sleep: 1}
          register: r_strategic
        - k8s: {apply: true, definition: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: default}, spec: {replicas: 0, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: two, env: [{name: A, value: a}]}]}}}}, wait: true, wait_sleep: 1}
          register: r_apply_lists
        - k8s: {merge_type: merge, definition: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: default}, spec: {replicas: 0, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, image: three}]}}}}}
          register: r_merge
        - k8s: {apply: true, server_side_apply: {field_manager: one}, definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: default}, data: {x: "1"}}}
          register: r_server
        - k8s: {apply: true, server_side_apply: {field_manager: two}, definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: default}, data: {x: "2"}}}
          register: r_conflict
        - k8s: {apply: true, server_side_apply: {field_manager: two, force_conflicts: true}, definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: default, labels: {app: b}}, data: {x: "2"}}}
          register: r_forced
        - k8s: {src: crd.yml, wait: true, wait_sleep: 1, wait_condition: {type: Established, reason: InitialNamesAccepted}}
        - k8s: {apply: true, definition: {apiVersion: example.com/v1, kind: Toy, metadata: {name: t, namespace: default}, spec: {a: 1, b: [1, 2], c: {d: 1}}}}
        - k8s: {definition: {apiVersion: example.com/v1, kind: Toy, metadata: {name: t, namespace: default}, spec: {b: [3]}}}
          register: r_custom
        - k8s: {apply: true, definition: {apiVersion: example.com/v1, kind: Toy, metadata: {name: t, namespace: default}, spec: {a: 2, b: [4]}}}
          register: r_custom_apply
        - k8s: {merge_type: [strategic-merge], definition: {apiVersion: example.com/v1, kind: Toy, metadata: {name: t, namespace: default}, spec: {a: 3}}}
          register: r_custom_strategic
        - k8s: {definition: {apiVersion: example.com/v1, kind: Toy, metadata: {name: t, namespace: default}, spec: {a: 4}}, wait: true, wait_sleep: 1, wait_timeout: 1, wait_condition: {type: Ready}}
          register: r_timeout
        - k8s_info: {kind: ConfigMap, name: b, hidden_fields: [metadata.labels]}
          module_defaults: {group/k8s: {namespace: default}}
          register: r_info
        - k8s_info: {kind: configmaps, label_selectors: [app=b], field_selectors: [metadata.namespace=default]}
          register: r_info_selected
        - k8s_info: {kind: ConfigMap, namespace: default, name: missing}
          register: r_info_missing
        - k8s_info: {kind: Nothing, api_version: example.com/v1}
          register: r_info_no_api
        - k8s_info: {kind: Deployment, api_version: apps/v1, namespace: default, name: web, wait: true, wait_sleep: 1}
          register: r_info_waits
        - k8s_info: {kind: Deployment, namespace: default}
          register: r_info_without_version
        - k8s_info: {kind: ConfigMap, namespace: default, name: missing, wait: true, wait_sleep: 1, wait_timeout: 1}
          register: r_info_timeout
        - k8s_info: {kind: ConfigMap, namespace: default, label_selectors: [app=none], wait: true, wait_sleep: 1, wait_timeout: 1}
          register: r_info_timeout_selected
        - k8s_info: {kind: ConfigMap, namespace: default, name: b, wait: true, wait_sleep: 1, wait_timeout: 1, wait_condition: {type: Ready}}
          register: r_info_timeout_condition
        - k8s_info: {kind: ConfigMap, namespace: default}
          environment: {K8S_AUTH_IMPERSONATE_USER: nobody}
          register: r_info_forbidden
        - set_fact:
            by_name: "{{ lookup('kubernetes.core.k8s', kind='ConfigMap', namespace='default', resource_name='b') }}"
            missing: "{{ query('kubernetes.core.k8s', kind='ConfigMap', namespace='default', resource_name='no') }}"
            selected: "{{ query('kubernetes.core.k8s', kind='ConfigMap', label_selector='app=b', field_selector='metadata.name=b') }}"
            by_src: "{{ lookup('kubernetes.core.k8s', src='crd.yml').metadata.name }}"
            by_definition: "{{ lookup('kubernetes.core.k8s', resource_definition=config).data }}"
            version: "{{ lookup('kubernetes.core.k8s', cluster_info='version').kubernetes.major }}"
            groups_have_apps: "{{ 'apps' in lookup('kubernetes.core.k8s', cluster_info='api_groups') }}"
            hashed: "{{ config | kubernetes.core.k8s_config_resource_name }}"
            built: "{{ lookup('kubernetes.core.kustomize', dir='overlay') }}"
            by_kubectl: "{{ lookup('kubernetes.core.kustomize', dir='overlay', binary_path='kubectl', enable_helm=true, environment='A=b') }}"
          vars:
            config: {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: default}, data: {x: "1"}}
          register: r_lookups
        - copy:
            content: "{{ dict(names | zip(query('vars', *names))) | to_json }}"
            dest: results.json
          vars:
            names: "{{ query('varnames', '^r_') }}"
  crd.yml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: toys.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Toy, plural: toys}
      versions:
        - {name: v1, served: true, storage: true, subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
  overlay/kustomization.yaml: |
    configMapGenerator: [{name: made, literals: [a=b]}]
expect:
  exit: 0
  recap:
    localhost: ok=30 changed=16 ignored=5
  files:
    results.log: |
      apply_drops {"changed":true,"diff":{"after":{"data":{"x":"2"},"metadata":{"annotations":{"kubectl.kubernetes.io/last-applied-configuration":"{\"apiVersion\":\"v1\",\"data\":{\"x\":\"2\"},\"kind\":\"ConfigMap\",\"metadata\":{\"name\":\"a\",\"namespace\":\"default\"}}"}}},"before":{"data":{"x":"1","y":"é"},"metadata":{"annotations":{"kubectl.kubernetes.io/last-applied-configuration":"{\"apiVersion\":\"v1\",\"data\":{\"x\":\"1\",\"y\":\"\\u00e9\"},\"kind\":\"ConfigMap\",\"metadata\":{\"name\":\"a\",\"namespace\":\"default\"}}"}}}},"failed":false,"method":"apply","result":{"apiVersion":"v1","data":{"other":"kept","x":"2"},"kind":"ConfigMap","metadata":{"annotations":{"kubectl.kubernetes.io/last-applied-configuration":"{\"apiVersion\":\"v1\",\"data\":{\"x\":\"2\"},\"kind\":\"ConfigMap\",\"metadata\":{\"name\":\"a\",\"namespace\":\"default\"}}"},"name":"a","namespace":"default"}}}
      apply_lists {"changed":true,"failed":false,"method":"apply","result":{"name":"web","replicas":0,"containers":[{"name":"a","image":"two","env":[{"name":"A","value":"a"},{"name":"C","value":"c"}]}]}}
      apply_new {"changed":true,"failed":false,"method":"apply","result":{"apiVersion":"v1","data":{"x":"1","y":"é"},"kind":"ConfigMap","metadata":{"annotations":{"kubectl.kubernetes.io/last-applied-configuration":"{\"apiVersion\":\"v1\",\"data\":{\"x\":\"1\",\"y\":\"\\u00e9\"},\"kind\":\"ConfigMap\",\"metadata\":{\"name\":\"a\",\"namespace\":\"default\"}}"},"name":"a","namespace":"default"}}}
      apply_same {"changed":false,"failed":false,"method":"apply","result":{"apiVersion":"v1","data":{"other":"kept","x":"2"},"kind":"ConfigMap","metadata":{"annotations":{"kubectl.kubernetes.io/last-applied-configuration":"{\"apiVersion\":\"v1\",\"data\":{\"x\":\"2\"},\"kind\":\"ConfigMap\",\"metadata\":{\"name\":\"a\",\"namespace\":\"default\"}}"},"name":"a","namespace":"default"}}}
      apply_secret {"changed":true,"failed":false,"method":"apply","result":{"apiVersion":"v1","data":{"k":"dg=="},"kind":"Secret","metadata":{"annotations":{"kubectl.kubernetes.io/last-applied-configuration":"{\"apiVersion\":\"v1\",\"kind\":\"Secret\",\"metadata\":{\"name\":\"s\",\"namespace\":\"default\"},\"stringData\":{\"k\":\"v\"}}"},"name":"s","namespace":"default"},"type":"Opaque"}}
      conflict {"changed":false,"failed":true,"msg":"Failed to apply object","reason":"Conflict"}
      custom {"changed":true,"failed":false,"method":"update","result":{"apiVersion":"example.com/v1","kind":"Toy","metadata":{"annotations":{"kubectl.kubernetes.io/last-applied-configuration":"{\"apiVersion\":\"example.com/v1\",\"kind\":\"Toy\",\"metadata\":{\"name\":\"t\",\"namespace\":\"default\"},\"spec\":{\"a\":1,\"b\":[1,2],\"c\":{\"d\":1}}}"},"generation":2,"name":"t","namespace":"default"},"spec":{"a":1,"b":[3],"c":{"d":1}}}}
      custom_apply {"changed":true,"failed":false,"method":"apply","result":{"apiVersion":"example.com/v1","kind":"Toy","metadata":{"annotations":{"kubectl.kubernetes.io/last-applied-configuration":"{\"apiVersion\":\"example.com/v1\",\"kind\":\"Toy\",\"metadata\":{\"name\":\"t\",\"namespace\":\"default\"},\"spec\":{\"a\":2,\"b\":[4]}}"},"generation":3,"name":"t","namespace":"default"},"spec":{"a":2,"b":[4]}}}
      custom_strategic {"changed":false,"failed":true,"msg":"Failed to patch object","reason":"Unsupported Media Type"}
      forced {"changed":true,"failed":false,"method":"apply","result":{"apiVersion":"v1","data":{"x":"2"},"kind":"ConfigMap","metadata":{"labels":{"app":"b"},"name":"b","namespace":"default"}}}
      info {"api_found":true,"changed":false,"failed":false,"resources":[{"apiVersion":"v1","data":{"x":"2"},"kind":"ConfigMap","metadata":{"name":"b","namespace":"default"}}]}
      info_forbidden {"changed":false,"failed":true,"msg":"string"}
      info_missing {"api_found":true,"changed":false,"failed":false,"resources":[]}
      info_no_api {"api_found":false,"changed":false,"failed":false,"msg":"Failed to find API for resource with apiVersion \"example.com/v1\" and kind \"Nothing\"","resources":[]}
      info_selected {"api_found":true,"changed":false,"failed":false,"resources":[{"apiVersion":"v1","data":{"x":"2"},"kind":"ConfigMap","metadata":{"labels":{"app":"b"},"name":"b","namespace":"default"}}]}
      info_timeout {"api_found":true,"changed":false,"failed":false,"resources":[]}
      info_timeout_condition {"changed":false,"failed":true,"msg":"Failed to gather information about ConfigMap(s) even after waiting for 1 seconds"}
      info_timeout_selected {"api_found":true,"changed":false,"failed":false,"resources":[]}
      info_waits {"api_found":true,"changed":false,"failed":false,"resources":[{"name":"web","replicas":0,"containers":[{"name":"c","image":"three","env":null}]}]}
      info_without_version {"api_found":true,"changed":false,"failed":false,"resources":[{"name":"web","replicas":0,"containers":[{"name":"c","image":"three","env":null}]}]}
      lookups {"ansible_facts":{"built":"apiVersion: v1\ndata:\n  a: b\nkind: ConfigMap\nmetadata:\n  name: made-4h2mbtbbt6\n","by_definition":{"x":"2"},"by_kubectl":"apiVersion: v1\ndata:\n  a: b\nkind: ConfigMap\nmetadata:\n  name: made-4h2mbtbbt6\n","by_name":{"apiVersion":"v1","data":{"x":"2"},"kind":"ConfigMap","metadata":{"labels":{"app":"b"},"name":"b","namespace":"default"}},"by_src":"toys.example.com","groups_have_apps":true,"hashed":"b-hdmhg8k2dt","missing":[],"selected":[{"apiVersion":"v1","data":{"x":"2"},"kind":"ConfigMap","metadata":{"labels":{"app":"b"},"name":"b","namespace":"default"}}],"version":"1"},"changed":false,"failed":false}
      merge {"changed":true,"failed":false,"method":"update","result":{"name":"web","replicas":0,"containers":[{"name":"c","image":"three","env":null}]}}
      server {"changed":true,"failed":false,"method":"apply","result":{"apiVersion":"v1","data":{"x":"1"},"kind":"ConfigMap","metadata":{"name":"b","namespace":"default"}}}
      strategic {"changed":true,"failed":false,"method":"update","result":{"name":"web","replicas":0,"containers":[{"name":"a","image":"one","env":[{"name":"C","value":"c"},{"name":"A","value":"a"},{"name":"B","value":"b"}]},{"name":"b","image":"one","env":null}]}}
      timeout {"changed":true,"failed":true,"method":"update","msg":"\"Toy\" \"t\": Timed out waiting on resource","result":{"apiVersion":"example.com/v1","kind":"Toy","metadata":{"annotations":{"kubectl.kubernetes.io/last-applied-configuration":"{\"apiVersion\":\"example.com/v1\",\"kind\":\"Toy\",\"metadata\":{\"name\":\"t\",\"namespace\":\"default\"},\"spec\":{\"a\":2,\"b\":[4]}}"},"generation":4,"name":"t","namespace":"default"},"spec":{"a":4,"b":[4]}}}
