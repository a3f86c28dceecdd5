about: k8s creates, patches, replaces and deletes objects from each kind of source, also in a check.
argv: [site.yml]
lab: [with-cluster]
needs: [kube-apiserver, jq]
after: |
  "$LAB/cluster-results"
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      ignore_errors: true
      vars:
        ansible_python_interpreter: "{{ ansible_playbook_python }}"
      tasks:
        - k8s: {definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default, labels: {app: one}}, data: {x: "1", y: "2"}}}
          diff: true
          register: r_create
        - k8s: {definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}, data: {x: "1"}}}
          diff: true
          register: r_same
        - k8s: {definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}, data: {x: "3", y: null, z: "4"}}}
          diff: true
          register: r_patch
        - k8s: {definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}, data: {x: "5"}}}
          check_mode: true
          register: r_check_patch
        - k8s: {definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: never, namespace: default}}}
          check_mode: true
          register: r_check_create
        - k8s: {kind: ConfigMap, namespace: default, name: a, state: absent}
          check_mode: true
          register: r_check_delete
        - k8s: {definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default, labels: {app: one}}, data: {w: "1"}}, force: true}
          diff: true
          register: r_force
        - k8s: {kind: ConfigMap, namespace: default, name: b, definition: {data: {k: v}}}
          register: r_options
        - k8s: {kind: Secret, name: other, namespace: other, definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: default}}}
          register: r_definition_wins
        - kubernetes.core.k8s: {src: two.yml, namespace: default}
          register: r_src
        - kubernetes.core.k8s: {template: [one.j2, {path: two.j2, variable_start_string: "[[", variable_end_string: "]]"}]}
          vars: {word: hello}
          register: r_template
        - k8s: {namespace: default, definition: {apiVersion: v1, kind: ConfigMapList, items: [{metadata: {name: l1}}]}}
          register: r_list
        - k8s: {definition: "{{ lookup('file', 'two.yml') }}", namespace: default, label_selectors: [tier=web]}
          register: r_text
        - k8s: {state: patched, definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: missing, namespace: default}}}
          register: r_patched_missing
        - k8s: {kind: ConfigMap, name: x}
          register: r_no_namespace
        - k8s: {kind: Nothing, name: x}
          register: r_no_kind
        - k8s: {kind: ConfigMap, namespace: default}
          register: r_no_name
        - k8s: {definition: [{apiVersion: v1, kind: ConfigMap, metadata: {name: ok1, namespace: default}}, {apiVersion: v1, kind: ConfigMap, metadata: {name: Bad_Name, namespace: default}}, {apiVersion: v1, kind: ConfigMap, metadata: {name: ok2, namespace: default}}]}
          register: r_invalid
        - k8s: {definition: [{apiVersion: v1, kind: ConfigMap, metadata: {name: Bad_Name, namespace: default}}, {apiVersion: v1, kind: ConfigMap, metadata: {name: ok2, namespace: default}}], continue_on_error: true}
          register: r_continues
        - k8s: {append_hash: true, definition: [{apiVersion: v1, kind: ConfigMap, metadata: {name: h, namespace: default}, data: {b: "é", a: "<1>"}}, {kind: Secret, apiVersion: v1, metadata: {name: h, namespace: default}, type: Opaque, data: {k: dg==}}]}
          register: r_hash
        - k8s: {definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default, annotations: {a.b/c: d}}, data: {w: "2", v: "1"}}, hidden_fields: [data.w, "metadata.annotations[a.b/c]"]}
          diff: true
          register: r_hidden
        - k8s: {definition: {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: default}, data: {w: "3"}}, hidden_fields: [data.w]}
          diff: true
          register: r_hidden_only
        - k8s: {kind: ConfigMap, namespace: default, generate_name: gen-, hidden_fields: [metadata.name]}
          register: r_generated
        - k8s: {kind: ConfigMap, namespace: default, name: b, state: absent, wait: true, delete_options: {propagationPolicy: Background}}
          diff: true
          register: r_delete
        - k8s: {kind: ConfigMap, namespace: default, name: b, state: absent}
          register: r_delete_again
        - k8s: {kind: ConfigMap, namespace: default, name: a, state: absent, delete_options: {preconditions: {uid: wrong}}}
          register: r_precondition
        - k8s: {kind: ConfigMap, namespace: default, state: absent, label_selectors: [tier=web]}
          register: r_delete_selected
        - k8s: {kind: ConfigMap, namespace: default, name: a, state: absent, label_selectors: [app=two]}
          register: r_delete_unselected
        - k8s: {kind: ConfigMap, namespace: default, name: bare, definition: []}
          register: r_empty_definition
        - k8s: {kind: ConfigMap, namespace: default, state: absent}
          register: r_delete_nameless
        - k8s: {definition: [{kind: Secret, metadata: {name: s, namespace: default}}]}
        - k8s: {kind: Secret, namespace: default, state: absent, delete_all: true}
          register: r_delete_all
        - set_fact: {left: "{{ query('kubernetes.core.k8s', kind='ConfigMap', namespace='default') | map(attribute='metadata.name') | reject('match', 'gen-') }}"}
          register: r_left
        - copy:
            content: "{{ dict(names | zip(query('vars', *names))) | to_json }}"
            dest: results.json
          vars:
            names: "{{ query('varnames', '^r_') }}"
  files/two.yml: |
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: s1, labels: {tier: web}}
    data: {answer: n}
    ---
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: s2, labels: {tier: db}}
  templates/one.j2: |
    kind: ConfigMap
    metadata: {name: t1, namespace: default}
    data: {w: "{{ word }}"}
  templates/two.j2: |
    kind: ConfigMap
    metadata: {name: t2, namespace: default}
    data: {w: "[[ word ]] {{ x }}"}
expect:
  exit: 0
  recap:
    localhost: ok=34 changed=22 ignored=5
  files:
    results.log: |
      check_create {"changed":true,"failed":false,"method":"create","result":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"never","namespace":"default"}}}
      check_delete {"changed":true,"failed":false,"method":"delete","result":{"apiVersion":"v1","details":{"kind":"configmaps","name":"a"},"kind":"Status","metadata":{},"status":"Success"}}
      check_patch {"changed":true,"failed":false,"method":"update","result":{"apiVersion":"v1","data":{"x":"5","z":"4"},"kind":"ConfigMap","metadata":{"labels":{"app":"one"},"name":"a","namespace":"default"}}}
      continues {"changed":true,"failed":false,"result":{"results":[{"changed":false,"error":{"msg":"Failed to create object","reason":"Unprocessable Entity"},"result":{}},{"changed":true,"method":"create","result":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"ok2","namespace":"default"}}}]}}
      create {"changed":true,"failed":false,"method":"create","result":{"apiVersion":"v1","data":{"x":"1","y":"2"},"kind":"ConfigMap","metadata":{"labels":{"app":"one"},"name":"a","namespace":"default"}}}
      definition_wins {"changed":false,"failed":false,"method":"update","result":{"apiVersion":"v1","data":{"k":"v"},"kind":"ConfigMap","metadata":{"name":"b","namespace":"default"}}}
      delete {"changed":true,"failed":false,"method":"delete","result":{"apiVersion":"v1","details":{"kind":"configmaps","name":"b"},"kind":"Status","metadata":{},"status":"Success"}}
      delete_again {"changed":false,"failed":false,"method":"delete","result":{}}
      delete_all {"changed":true,"failed":false,"result":{"results":[{"changed":true,"method":"delete","result":{"apiVersion":"v1","details":{"kind":"secrets","name":"h-5gfbt5tcg4"},"kind":"Status","metadata":{},"status":"Success"}},{"changed":true,"method":"delete","result":{"apiVersion":"v1","details":{"kind":"secrets","name":"s"},"kind":"Status","metadata":{},"status":"Success"}}]}}
      delete_nameless {"changed":false,"failed":false,"method":"delete","result":{}}
      delete_selected {"changed":true,"failed":false,"method":"delete","result":[{"apiVersion":"v1","details":{"kind":"configmaps","name":"s1"},"kind":"Status","metadata":{},"status":"Success"}]}
      delete_unselected {"changed":true,"failed":false,"method":"delete","result":{"apiVersion":"v1","details":{"kind":"configmaps","name":"a"},"kind":"Status","metadata":{},"status":"Success"}}
      empty_definition {"changed":true,"failed":false,"method":"create","result":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"bare","namespace":"default"}}}
      force {"changed":true,"diff":{"after":{"data":{"w":"1"},"metadata":{}},"before":{"data":{"x":"3","z":"4"},"metadata":{}}},"failed":false,"method":"replace","result":{"apiVersion":"v1","data":{"w":"1"},"kind":"ConfigMap","metadata":{"labels":{"app":"one"},"name":"a","namespace":"default"}}}
      generated {"changed":true,"failed":false,"method":"create","result":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"generateName":"gen-","namespace":"default"}}}
      hash {"changed":true,"failed":false,"result":{"results":[{"changed":true,"method":"create","result":{"apiVersion":"v1","data":{"a":"<1>","b":"é"},"kind":"ConfigMap","metadata":{"name":"h-gm76tt8hkc","namespace":"default"}}},{"changed":true,"method":"create","result":{"apiVersion":"v1","data":{"k":"dg=="},"kind":"Secret","metadata":{"name":"h-5gfbt5tcg4","namespace":"default"},"type":"Opaque"}}]}}
      hidden {"changed":true,"diff":{"after":{"data":{"v":"1"},"metadata":{}},"before":{"metadata":{}}},"failed":false,"method":"update","result":{"apiVersion":"v1","data":{"v":"1"},"kind":"ConfigMap","metadata":{"labels":{"app":"one"},"name":"a","namespace":"default"}}}
      hidden_only {"changed":true,"diff":{"after":{"metadata":{}},"before":{"metadata":{}}},"failed":false,"method":"update","result":{"apiVersion":"v1","data":{"v":"1"},"kind":"ConfigMap","metadata":{"annotations":{"a.b/c":"d"},"labels":{"app":"one"},"name":"a","namespace":"default"}}}
      invalid {"changed":false,"failed":true,"msg":"Failed to create object","reason":"Unprocessable Entity"}
      left {"ansible_facts":{"left":["bare","h-gm76tt8hkc","kube-root-ca.crt","l1","ok1","ok2","s2","t1","t2"]},"changed":false,"failed":false}
      list {"changed":true,"failed":false,"method":"create","result":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"l1","namespace":"default"}}}
      no_kind {"changed":false,"failed":true,"msg":"Failed to find exact match for v1.Nothing by [kind, name, singularName, shortNames]"}
      no_name {"changed":false,"failed":true,"msg":"Failed to create object","reason":"Unprocessable Entity"}
      no_namespace {"changed":false,"failed":true,"msg":"Failed to create object"}
      options {"changed":true,"failed":false,"method":"create","result":{"apiVersion":"v1","data":{"k":"v"},"kind":"ConfigMap","metadata":{"name":"b","namespace":"default"}}}
      patch {"changed":true,"diff":{"after":{"data":{"x":"3","z":"4"},"metadata":{}},"before":{"data":{"x":"1","y":"2"},"metadata":{}}},"failed":false,"method":"update","result":{"apiVersion":"v1","data":{"x":"3","z":"4"},"kind":"ConfigMap","metadata":{"labels":{"app":"one"},"name":"a","namespace":"default"}}}
      patched_missing {"changed":false,"failed":false,"result":{}}
      precondition {"changed":false,"failed":true,"msg":"Failed to delete object","reason":"Conflict"}
      same {"changed":false,"diff":{},"failed":false,"method":"update","result":{"apiVersion":"v1","data":{"x":"1","y":"2"},"kind":"ConfigMap","metadata":{"labels":{"app":"one"},"name":"a","namespace":"default"}}}
      src {"changed":true,"failed":false,"result":{"results":[{"changed":true,"method":"create","result":{"apiVersion":"v1","data":{"answer":"n"},"kind":"ConfigMap","metadata":{"labels":{"tier":"web"},"name":"s1","namespace":"default"}}},{"changed":true,"method":"create","result":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"labels":{"tier":"db"},"name":"s2","namespace":"default"}}}]}}
      template {"changed":true,"failed":false,"result":{"results":[{"changed":true,"method":"create","result":{"apiVersion":"v1","data":{"w":"hello"},"kind":"ConfigMap","metadata":{"name":"t1","namespace":"default"}}},{"changed":true,"method":"create","result":{"apiVersion":"v1","data":{"w":"hello {{ x }}"},"kind":"ConfigMap","metadata":{"name":"t2","namespace":"default"}}}]}}
      text {"changed":false,"failed":false,"result":{"results":[{"changed":false,"method":"update","result":{"apiVersion":"v1","data":{"answer":"n"},"kind":"ConfigMap","metadata":{"labels":{"tier":"web"},"name":"s1","namespace":"default"}}},{"changed":false,"msg":"resource 'kind=ConfigMap,name=s2,namespace=default' filtered by label_selectors.","result":{}}]}}
