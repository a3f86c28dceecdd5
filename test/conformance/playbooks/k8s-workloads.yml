about: Scaling, JSON patches, rollbacks, Services, taints, cordons and cluster facts.
argv: [site.yml]
lab: [with-cluster]
needs: [kube-apiserver, jq]
after: |
  "$LAB/cluster-results" 'walk(if type == "object" and (.kind | IN("Deployment", "ReplicaSet", "Job", "DaemonSet", "StatefulSet")) and .spec then {name: .metadata.name, replicas: (.spec.replicas // .spec.parallelism), containers: [.spec.template.spec.containers[] | {name, image, env}]} else . end)
    | walk(if type == "object" and .kind == "Node" then [.spec.taints[]? | select(.key | startswith("node.") | not) | {key, value, effect}] else . end)
    | .r_cluster |= {changed, version: (.version | map_values(type)), connection: (.connection | keys), v1: .apis.v1.Pod, apps: .apis["apps/v1"]}'
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      ignore_errors: true
      vars:
        ansible_python_interpreter: "{{ ansible_playbook_python }}"
      tasks:
        - k8s: {src: objects.yml, namespace: default}
        - kubernetes.core.k8s_scale: {api_version: apps/v1, kind: Deployment, namespace: default, name: web, replicas: 2, wait: false}
          register: r_scale
        - kubernetes.core.k8s_scale: {api_version: apps/v1, kind: Deployment, namespace: default, name: web, replicas: 2, wait: false}
          diff: true
          register: r_scale_same
        - kubernetes.core.k8s_scale: {api_version: apps/v1, kind: Deployment, namespace: default, name: web, replicas: 5}
          check_mode: true
          register: r_scale_check
        - kubernetes.core.k8s_scale: {api_version: apps/v1, kind: Deployment, namespace: default, name: web, replicas: 3, current_replicas: 1}
          register: r_scale_current
        - kubernetes.core.k8s_scale: {api_version: apps/v1, kind: Deployment, namespace: default, name: web, replicas: 3, resource_version: "1"}
          register: r_scale_version
        - kubernetes.core.k8s_scale: {api_version: apps/v1, kind: Deployment, namespace: default, name: web, replicas: 1, wait_timeout: 1, wait_sleep: 1}
          register: r_scale_timeout
        - kubernetes.core.k8s_scale: {api_version: apps/v1, kind: Deployment, namespace: default, label_selectors: [tier=front], replicas: 0, wait_sleep: 1}
          register: r_scale_selected
        - kubernetes.core.k8s_scale: {api_version: apps/v1, kind: Deployment, namespace: default, label_selectors: [tier=front], replicas: 1, current_replicas: 7, continue_on_error: true}
          register: r_scale_continues
        - kubernetes.core.k8s_scale: {api_version: apps/v1, kind: Deployment, namespace: default, name: missing, replicas: 1}
          register: r_scale_missing
        - kubernetes.core.k8s_scale: {definition: {apiVersion: batch/v1, kind: Job, metadata: {name: job, namespace: default}}, replicas: 2}
          register: r_scale_job
        - kubernetes.core.k8s_json_patch: {kind: ConfigMap, namespace: default, name: c, patch: [{op: add, path: /data/b, value: "2"}]}
          diff: true
          register: r_patch
        - kubernetes.core.k8s_json_patch: {kind: ConfigMap, namespace: default, name: c, patch: [{op: replace, path: /data/b, value: "2"}], hidden_fields: [data.a], wait: true}
          register: r_patch_same
        - kubernetes.core.k8s_json_patch: {kind: ConfigMap, namespace: default, name: c, patch: [{op: remove, path: /data/b}]}
          check_mode: true
          register: r_patch_check
        - kubernetes.core.k8s_json_patch: {kind: ConfigMap, namespace: default, name: c, patch: [{op: test, path: /data/b, value: "3"}]}
          register: r_patch_bad
        - kubernetes.core.k8s_json_patch: {kind: ConfigMap, namespace: default, name: missing, patch: []}
          register: r_patch_missing
        - kubernetes.core.k8s_rollback: {api_version: apps/v1, kind: Deployment, namespace: default, name: api, label_selectors: [tier=front], field_selectors: [metadata.name=api]}
          register: r_rollback_first
        - k8s: {api_version: apps/v1, kind: Deployment, namespace: default, name: api, state: absent, wait: true, wait_sleep: 1, delete_options: {propagationPolicy: Foreground}}
        - kubernetes.core.k8s_json_patch: {api_version: apps/v1, kind: Deployment, namespace: default, name: web, patch: [{op: replace, path: /spec/template/spec/containers/0/image, value: two}], wait: true, wait_sleep: 1}
        - kubernetes.core.k8s_rollback: {api_version: apps/v1, kind: Deployment, namespace: default, name: web}
          check_mode: true
          register: r_rollback_check
        - kubernetes.core.k8s_rollback: {api_version: apps/v1, kind: Deployment, namespace: default, name: web}
          register: r_rollback
        - kubernetes.core.k8s_json_patch: {api_version: apps/v1, kind: DaemonSet, namespace: default, name: agent, patch: [{op: replace, path: /spec/template/spec/containers/0/image, value: two}], wait: true, wait_sleep: 1}
        - kubernetes.core.k8s_rollback: {api_version: apps/v1, kind: DaemonSet, namespace: default, name: agent}
          register: r_rollback_daemons
        - kubernetes.core.k8s_rollback: {kind: ConfigMap, namespace: default, name: c}
          register: r_rollback_other
        - kubernetes.core.k8s_service: {name: web, namespace: default, selector: {app: web}, ports: [{port: 80}], type: ClusterIP}
          register: r_service
        - kubernetes.core.k8s_service: {name: web, namespace: default, definition: {metadata: {labels: {a: b}}, spec: {ports: [{port: 81}]}}, merge_type: [merge]}
          register: r_service_merged
        - kubernetes.core.k8s_service: {name: web, namespace: default, state: absent}
          register: r_service_absent
        - kubernetes.core.k8s_taint: {name: n1, taints: [{key: a, value: b, effect: NoSchedule}]}
          register: r_taint
        - kubernetes.core.k8s_taint: {name: n1, taints: [{key: a, value: b, effect: NoSchedule}]}
          register: r_taint_same
        - kubernetes.core.k8s_taint: {name: n1, taints: [{key: a, value: c, effect: NoSchedule}, {key: d, effect: PreferNoSchedule}]}
          register: r_taint_value
        - kubernetes.core.k8s_taint: {name: n1, state: absent, taints: [{key: a}]}
          register: r_taint_absent
        - kubernetes.core.k8s_taint: {name: n1, state: absent, taints: [{key: a}]}
          register: r_taint_absent_again
        - kubernetes.core.k8s_taint: {name: n1, replace: true, taints: [{key: e, effect: NoSchedule}]}
          register: r_taint_replace
        - kubernetes.core.k8s_taint: {name: n1, taints: [{key: f, effect: NoSchedule}]}
          check_mode: true
          register: r_taint_check
        - kubernetes.core.k8s_taint: {name: n2, taints: [{key: a, effect: NoSchedule}]}
          register: r_taint_missing
        - kubernetes.core.k8s_drain: {name: n1, state: cordon}
          register: r_cordon
        - kubernetes.core.k8s_drain: {name: n1, state: cordon}
          register: r_cordon_again
        - kubernetes.core.k8s_drain: {name: n1, state: uncordon}
          register: r_uncordon
        - kubernetes.core.k8s_drain: {name: n1, state: uncordon}
          register: r_uncordon_again
        - kubernetes.core.k8s_cluster_info: {invalidate_cache: false}
          register: r_cluster
        - copy:
            content: "{{ dict(names | zip(query('vars', *names))) | to_json }}"
            dest: results.json
          vars:
            names: "{{ query('varnames', '^r_') }}"
  objects.yml: |
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, labels: {tier: front}}, spec: {replicas: 0, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: a, image: one}]}}}}
    ---
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: api, labels: {tier: front}}, spec: {replicas: 0, selector: {matchLabels: {app: api}}, template: {metadata: {labels: {app: api}}, spec: {containers: [{name: a, image: one}]}}}}
    ---
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c, namespace: default}, data: {a: "1"}}
    ---
    {apiVersion: batch/v1, kind: Job, metadata: {name: job}, spec: {suspend: true, template: {spec: {restartPolicy: Never, containers: [{name: a, image: one}]}}}}
    ---
    {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: agent}, spec: {selector: {matchLabels: {app: agent}}, template: {metadata: {labels: {app: agent}}, spec: {nodeSelector: {such: node}, containers: [{name: a, image: one}]}}}}
    ---
    {apiVersion: v1, kind: Node, metadata: {name: n1}}
expect:
  exit: 0
  recap:
    localhost: ok=41 changed=24 ignored=6
  files:
    results.log: |
      cluster {"changed":false,"version":{"client":"string","server":"object"},"connection":["cert_file","host","password","proxy","ssl_ca_cert","username","verify_ssl"],"v1":{"categories":["all"],"name":"pods","namespaced":true,"preferred":true,"short_names":["po"],"singular_name":"pod"},"apps":{"ControllerRevision":{"categories":[],"name":"controllerrevisions","namespaced":true,"preferred":true,"short_names":[],"singular_name":"controllerrevision"},"DaemonSet":{"categories":["all"],"name":"daemonsets","namespaced":true,"preferred":true,"short_names":["ds"],"singular_name":"daemonset"},"Deployment":{"categories":["all"],"name":"deployments","namespaced":true,"preferred":true,"short_names":["deploy"],"singular_name":"deployment"},"ReplicaSet":{"categories":["all"],"name":"replicasets","namespaced":true,"preferred":true,"short_names":["rs"],"singular_name":"replicaset"},"StatefulSet":{"categories":["all"],"name":"statefulsets","namespaced":true,"preferred":true,"short_names":["sts"],"singular_name":"statefulset"}}}
      cordon {"changed":true,"failed":false,"result":"node n1 marked unschedulable."}
      cordon_again {"changed":false,"failed":false,"result":"node n1 already marked unschedulable."}
      patch {"changed":true,"diff":{"after":{"data":{"b":"2"},"metadata":{}},"before":{"data":{},"metadata":{}}},"failed":false,"result":{"apiVersion":"v1","data":{"a":"1","b":"2"},"kind":"ConfigMap","metadata":{"name":"c","namespace":"default"}}}
      patch_bad {"changed":false,"error":422,"failed":true,"msg":"Failed to patch existing object","reason":"Unprocessable Entity","status":422}
      patch_check {"changed":true,"failed":false,"result":{"apiVersion":"v1","data":{"a":"1"},"kind":"ConfigMap","metadata":{"name":"c","namespace":"default"}}}
      patch_missing {"changed":false,"error":404,"failed":true,"msg":"ConfigMap missing: Failed to retrieve requested object","reason":"Not Found","status":404}
      patch_same {"changed":false,"failed":false,"result":{"apiVersion":"v1","data":{"a":"1","b":"2"},"kind":"ConfigMap","metadata":{"name":"c","namespace":"default"}}}
      rollback {"changed":true,"failed":false,"rollback_info":[{"body":[{"op":"replace","path":"/spec/template","value":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"one","imagePullPolicy":"Always","name":"a","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","restartPolicy":"Always","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},{"op":"replace","path":"/metadata/annotations","value":{"deployment.kubernetes.io/revision":"1"}}],"changed":true,"method":"patch","resources":{"name":"web","replicas":0,"containers":[{"name":"a","image":"one","env":null}]}}]}
      rollback_check {"changed":true,"failed":false,"rollback_info":[{"body":[{"op":"replace","path":"/spec/template","value":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"one","imagePullPolicy":"Always","name":"a","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","restartPolicy":"Always","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}},{"op":"replace","path":"/metadata/annotations","value":{"deployment.kubernetes.io/revision":"1"}}],"changed":true,"method":"patch","resources":{"name":"web","replicas":0,"containers":[{"name":"a","image":"two","env":null}]}}]}
      rollback_daemons {"changed":true,"failed":false,"rollback_info":[{"body":{"spec":{"template":{"$patch":"replace","metadata":{"labels":{"app":"agent"}},"spec":{"containers":[{"image":"one","imagePullPolicy":"Always","name":"a","resources":{},"terminationMessagePath":"/dev/termination-log","terminationMessagePolicy":"File"}],"dnsPolicy":"ClusterFirst","nodeSelector":{"such":"node"},"restartPolicy":"Always","schedulerName":"default-scheduler","securityContext":{},"terminationGracePeriodSeconds":30}}}},"changed":true,"method":"patch","resources":{"name":"agent","replicas":null,"containers":[{"name":"a","image":"one","env":null}]}}]}
      rollback_first {"changed":false,"failed":false,"rollback_info":[{"changed":false}]}
      rollback_other {"changed":false,"failed":true,"msg":"Cannot perform rollback on resource of kind ConfigMap"}
      scale {"changed":true,"failed":false,"result":{"name":"web","replicas":2,"containers":[{"name":"a","image":"one","env":null}]}}
      scale_check {"changed":true,"failed":false,"result":{"name":"web","replicas":5,"containers":[{"name":"a","image":"one","env":null}]}}
      scale_continues {"changed":false,"failed":false,"results":[{"changed":false},{"changed":false}]}
      scale_current {"changed":false,"failed":false,"result":{}}
      scale_job {"changed":true,"failed":false,"result":{"name":"job","replicas":2,"containers":[{"name":"a","image":"one","env":null}]}}
      scale_missing {"changed":false,"failed":true,"msg":"Failed to retrieve requested object"}
      scale_same {"changed":false,"diff":{},"failed":false,"result":{"name":"web","replicas":2,"containers":[{"name":"a","image":"one","env":null}]}}
      scale_selected {"changed":true,"failed":false,"results":[{"changed":false,"result":{"name":"api","replicas":0,"containers":[{"name":"a","image":"one","env":null}]}},{"changed":true,"result":{"name":"web","replicas":0,"containers":[{"name":"a","image":"one","env":null}]}}]}
      scale_timeout {"changed":false,"failed":true,"msg":"Resource scaling timed out"}
      scale_version {"changed":false,"failed":false,"result":{}}
      service {"changed":true,"failed":false,"method":"create","result":{"apiVersion":"v1","kind":"Service","metadata":{"name":"web","namespace":"default"},"spec":{"internalTrafficPolicy":"Cluster","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","ports":[{"port":80,"protocol":"TCP","targetPort":80}],"selector":{"app":"web"},"sessionAffinity":"None","type":"ClusterIP"},"status":{"loadBalancer":{}}}}
      service_absent {"changed":true,"failed":false,"method":"delete","result":{"apiVersion":"v1","kind":"Service","metadata":{"labels":{"a":"b"},"name":"web","namespace":"default"},"spec":{"internalTrafficPolicy":"Cluster","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","ports":[{"port":81,"protocol":"TCP","targetPort":81}],"sessionAffinity":"None","type":"ClusterIP"},"status":{"loadBalancer":{}}}}
      service_merged {"changed":true,"failed":false,"method":"update","result":{"apiVersion":"v1","kind":"Service","metadata":{"labels":{"a":"b"},"name":"web","namespace":"default"},"spec":{"internalTrafficPolicy":"Cluster","ipFamilies":["IPv4"],"ipFamilyPolicy":"SingleStack","ports":[{"port":81,"protocol":"TCP","targetPort":81}],"sessionAffinity":"None","type":"ClusterIP"},"status":{"loadBalancer":{}}}}
      taint {"changed":true,"failed":false,"result":[{"key":"a","value":"b","effect":"NoSchedule"}]}
      taint_absent {"changed":true,"failed":false,"result":{}}
      taint_absent_again {"changed":false,"failed":false,"result":{}}
      taint_check {"changed":true,"failed":false,"result":{}}
      taint_missing {"changed":false,"failed":true,"msg":"Node 'n2' has not been found."}
      taint_replace {"changed":true,"failed":false,"result":[{"key":"e","value":null,"effect":"NoSchedule"}]}
      taint_same {"changed":false,"failed":false,"result":[{"key":"a","value":"b","effect":"NoSchedule"}]}
      taint_value {"changed":true,"failed":false,"result":[{"key":"a","value":"c","effect":"NoSchedule"},{"key":"d","value":null,"effect":"PreferNoSchedule"}]}
      uncordon {"changed":true,"failed":false,"result":"node n1 marked schedulable."}
      uncordon_again {"changed":false,"failed":false,"result":"node n1 already marked schedulable."}
