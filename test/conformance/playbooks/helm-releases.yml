about: Helm repositories, templates and releases. kubernetes.core 6.3 needs Helm 3 to record this.
argv: [site.yml]
lab: [throwaway, with-cluster]
needs: [kube-apiserver, helm, busybox, jq]
before: |
  export HOME=/run/home; mkdir -p /run/charts "$HOME"
  if [[ $1 == */ansible-playbook ]]; then PATH=${1%/*}/../../helm3/bin:$PATH; fi
  helm package shop -d /run/charts >/dev/null; helm repo index /run/charts
  busybox httpd -p 127.0.0.1:18879 -h /run/charts
after: |
  sed -i '/^$/d' rendered/shop/templates/config.yaml
  "$LAB/cluster-results" 'walk(if type == "object" then del(.updated) else . end)
    | map_values(. + {keys: keys} | del(.command, .stderr, .stderr_lines, .stdout_lines) | .msg |= (. // "" | split(". Exited")[0]))
    | with_entries(if .key == "r_template" then .value.stdout |= sub("\n+$"; "") else del(.value.stdout) end)'
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      ignore_errors: true
      vars:
        ansible_python_interpreter: "{{ ansible_playbook_python }}"
        repository: http://127.0.0.1:18879
      module_defaults:
        group/kubernetes.core.helm: {binary_path: helm}
      tasks:
        - kubernetes.core.helm_repository: {name: lab, url: "{{ repository }}"}
          register: r_repo
        - kubernetes.core.helm_repository: {name: lab, url: "{{ repository }}"}
          register: r_repo_same
        - kubernetes.core.helm_repository: {name: lab, url: "{{ repository }}/other"}
          register: r_repo_other
        - kubernetes.core.helm_repository: {name: lab, url: "{{ repository }}", force_update: true, username: me, password: hunter22, pass_credentials: true, insecure_skip_tls_verify: true}
          register: r_repo_forced
        - kubernetes.core.helm_template: {chart_ref: lab/shop, chart_version: 1.0.0, name: t, release_namespace: ns, values: {a: given}, values_files: [values.yml], set_values: [{value: c=1, value_type: string}], show_only: [templates/config.yaml], update_repo_cache: true, include_crds: true, disable_hook: true}
          register: r_template
        - kubernetes.core.helm_template: {chart_ref: ./shop, output_dir: rendered, dependency_update: true}
          register: r_template_folder
        - kubernetes.core.helm: {name: shop, namespace: shop, chart_ref: ./shop, create_namespace: true, values: {a: first}}
          check_mode: true
          register: r_install_check
        - kubernetes.core.helm: {name: shop, namespace: shop, chart_ref: ./shop, create_namespace: true, values: {a: first}, wait: true, timeout: 60s}
          register: r_install
        - kubernetes.core.helm: {name: shop, namespace: shop, chart_ref: ./shop, values: {a: first}}
          register: r_same
        - kubernetes.core.helm: {name: shop, namespace: shop, chart_ref: ./shop, values: {a: second}}
          check_mode: true
          register: r_upgrade_check
        - kubernetes.core.helm: {name: shop, namespace: shop, chart_ref: shop, chart_repo_url: "{{ repository }}", chart_version: 1.0.0, values: {a: second}, values_files: [values.yml], atomic: true, history_max: 5, skip_crds: true, disable_hook: true}
          register: r_upgrade
        - kubernetes.core.helm: {name: shop, namespace: shop, chart_ref: lab/shop, update_repo_cache: true, values: {a: second}, values_files: [values.yml]}
          register: r_same_files
        - kubernetes.core.helm: {name: shop, namespace: shop, chart_ref: ./shop, reuse_values: true, reset_values: false, values: {d: kept}, set_values: [{value: "c=[1]", value_type: json}, {value: e.f=2}, {value: g=values.yml, value_type: file}], take_ownership: true, skip_schema_validation: true}
          register: r_reuse
        - kubernetes.core.helm: {name: shop, namespace: shop, chart_ref: ./shop, reset_then_reuse_values: true, reset_values: false, values: {a: third}, force: true}
          register: r_reset_then_reuse
        - kubernetes.core.helm_info: {name: shop, namespace: shop}
          register: r_info
        - kubernetes.core.helm_info: {name: shop, namespace: shop, get_all_values: true, release_state: [deployed]}
          register: r_info_all
        - kubernetes.core.helm_info: {name: shop, namespace: shop, release_state: [failed]}
          register: r_info_failed
        - kubernetes.core.helm: {name: other, namespace: shop, chart_ref: ./missing}
          register: r_no_chart
        - kubernetes.core.helm: {name: shop, namespace: shop, state: absent}
          check_mode: true
          register: r_remove_check
        - kubernetes.core.helm: {name: shop, namespace: shop, state: absent, purge: false, wait: true}
          register: r_remove_keeping
        - kubernetes.core.helm: {name: shop, namespace: shop, chart_ref: ./shop, replace: true}
          register: r_replace
        - kubernetes.core.helm: {name: shop, namespace: shop, state: absent}
          register: r_remove
        - kubernetes.core.helm: {name: shop, namespace: shop, state: absent}
          register: r_remove_again
        - kubernetes.core.helm_repository: {name: lab, state: absent}
          register: r_repo_absent
        - kubernetes.core.helm_repository: {name: lab, state: absent}
          register: r_repo_absent_again
        - copy:
            content: "{{ dict(names | zip(query('vars', *names))) | to_json }}"
            dest: results.json
          vars:
            names: "{{ query('varnames', '^r_') }}"
  values.yml: |
    b: filed
  shop/Chart.yaml: |
    {apiVersion: v2, name: shop, version: 1.0.0, appVersion: "2.0"}
  shop/values.yaml: |
    {a: default, z: default}
  shop/templates/NOTES.txt: |
    Enjoy.
  shop/templates/config.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}
    data:
      namespace: {{ .Release.Namespace }}
      values: {{ toJson .Values | quote }}
expect:
  exit: 0
  recap:
    localhost: ok=26 changed=17 ignored=2
  files:
    rendered/: folder
    rendered/shop/: folder
    rendered/shop/templates/: folder
    rendered/shop/templates/config.yaml: |
      ---
      # Source: shop/templates/config.yaml
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: release-name
      data:
        namespace: default
        values: "{\"a\":\"default\",\"z\":\"default\"}"
    results.log: |
      info {"changed":false,"failed":false,"status":{"app_version":"2.0","chart":"shop-1.0.0","hooks":[],"manifest":[{"apiVersion":"v1","data":{"namespace":"shop","values":"{\"a\":\"third\",\"b\":\"filed\",\"c\":[1],\"d\":\"kept\",\"e\":{\"f\":2},\"g\":\"b: filed\\n\",\"z\":\"default\"}"},"kind":"ConfigMap","metadata":{"name":"shop"}}],"name":"shop","namespace":"shop","notes":"NOTES:\nEnjoy.\n\n","release_values":{"a":"third","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n"},"revision":"5","status":"deployed","values":{"a":"third","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n"}},"keys":["changed","failed","status"],"msg":null}
      info_all {"changed":false,"failed":false,"status":{"app_version":"2.0","chart":"shop-1.0.0","hooks":[],"manifest":[{"apiVersion":"v1","data":{"namespace":"shop","values":"{\"a\":\"third\",\"b\":\"filed\",\"c\":[1],\"d\":\"kept\",\"e\":{\"f\":2},\"g\":\"b: filed\\n\",\"z\":\"default\"}"},"kind":"ConfigMap","metadata":{"name":"shop"}}],"name":"shop","namespace":"shop","notes":"NOTES:\nEnjoy.\n\n","release_values":{"a":"third","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n","z":"default"},"revision":"5","status":"deployed","values":{"a":"third","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n","z":"default"}},"keys":["changed","failed","status"],"msg":null}
      info_failed {"changed":false,"failed":false,"keys":["changed","failed"],"msg":null}
      install {"changed":true,"failed":false,"status":{"app_version":"2.0","chart":"shop-1.0.0","name":"shop","namespace":"shop","release_values":{"a":"first"},"revision":"1","status":"deployed","values":{"a":"first"}},"keys":["changed","command","failed","status","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      install_check {"changed":true,"failed":false,"status":{"release_values":{"current":{},"declared":{}},"values":{"current":{},"declared":{}}},"keys":["changed","command","failed","status","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      no_chart {"changed":false,"failed":true,"msg":"Failure when executing Helm command","keys":["changed","command","failed","msg","stderr","stderr_lines","stdout","stdout_lines"]}
      remove {"changed":true,"failed":false,"status":null,"keys":["changed","command","failed","status","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      remove_again {"changed":false,"failed":false,"status":null,"keys":["changed","command","failed","status","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      remove_check {"changed":true,"failed":false,"status":{"release_values":{"current":{"a":"third","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n"},"declared":{"app_version":"2.0","chart":"shop-1.0.0","name":"shop","namespace":"shop","release_values":{"a":"third","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n"},"revision":"5","status":"deployed","values":{"a":"third","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n"}}},"values":{"current":{"a":"third","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n"},"declared":{"app_version":"2.0","chart":"shop-1.0.0","name":"shop","namespace":"shop","release_values":{"a":"third","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n"},"revision":"5","status":"deployed","values":{"a":"third","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n"}}}},"keys":["changed","command","failed","status","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      remove_keeping {"changed":true,"failed":false,"status":{"app_version":"2.0","chart":"shop-1.0.0","name":"shop","namespace":"shop","release_values":{"a":"third","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n"},"revision":"5","status":"uninstalled","values":{"a":"third","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n"}},"keys":["changed","command","failed","status","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      replace {"changed":true,"failed":false,"status":{"app_version":"2.0","chart":"shop-1.0.0","name":"shop","namespace":"shop","release_values":{},"revision":"6","status":"deployed","values":{}},"keys":["changed","command","failed","status","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      repo {"changed":true,"failed":false,"keys":["changed","command","failed","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      repo_absent {"changed":true,"failed":false,"keys":["changed","command","failed","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      repo_absent_again {"changed":false,"failed":false,"repo_name":"lab","repo_url":null,"keys":["changed","failed","repo_name","repo_url"],"msg":null}
      repo_forced {"changed":true,"failed":false,"keys":["changed","command","failed","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      repo_other {"changed":false,"failed":true,"msg":"Repository already have a repository named lab","keys":["changed","failed","msg"]}
      repo_same {"changed":false,"failed":false,"repo_name":"lab","repo_url":"http://127.0.0.1:18879","keys":["changed","failed","repo_name","repo_url"],"msg":null}
      reset_then_reuse {"changed":true,"failed":false,"status":{"app_version":"2.0","chart":"shop-1.0.0","name":"shop","namespace":"shop","release_values":{"a":"third","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n"},"revision":"5","status":"deployed","values":{"a":"third","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n"}},"keys":["changed","command","failed","status","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      reuse {"changed":true,"failed":false,"status":{"app_version":"2.0","chart":"shop-1.0.0","name":"shop","namespace":"shop","release_values":{"a":"second","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n"},"revision":"4","status":"deployed","values":{"a":"second","b":"filed","c":[1],"d":"kept","e":{"f":2},"g":"b: filed\n"}},"keys":["changed","command","failed","status","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      same {"changed":false,"failed":false,"status":{"app_version":"2.0","chart":"shop-1.0.0","name":"shop","namespace":"shop","release_values":{"a":"first"},"revision":"1","status":"deployed","values":{"a":"first"}},"keys":["changed","command","failed","status","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      same_files {"changed":true,"failed":false,"status":{"app_version":"2.0","chart":"shop-1.0.0","name":"shop","namespace":"shop","release_values":{"a":"second","b":"filed"},"revision":"3","status":"deployed","values":{"a":"second","b":"filed"}},"keys":["changed","command","failed","status","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      template {"changed":true,"failed":false,"rc":0,"stdout":"---\n# Source: shop/templates/config.yaml\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: t\ndata:\n  namespace: ns\n  values: \"{\\\"a\\\":\\\"given\\\",\\\"b\\\":\\\"filed\\\",\\\"c\\\":\\\"1\\\",\\\"z\\\":\\\"default\\\"}\"","keys":["changed","command","failed","rc","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      template_folder {"changed":true,"failed":false,"rc":0,"keys":["changed","command","failed","rc","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      upgrade {"changed":true,"failed":false,"status":{"app_version":"2.0","chart":"shop-1.0.0","name":"shop","namespace":"shop","release_values":{"a":"second","b":"filed"},"revision":"2","status":"deployed","values":{"a":"second","b":"filed"}},"keys":["changed","command","failed","status","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
      upgrade_check {"changed":true,"failed":false,"status":{"release_values":{"current":{"a":"first"},"declared":{"app_version":"2.0","chart":"shop-1.0.0","name":"shop","namespace":"shop","release_values":{"a":"first"},"revision":"1","status":"deployed","values":{"a":"first"}}},"values":{"current":{"a":"first"},"declared":{"app_version":"2.0","chart":"shop-1.0.0","name":"shop","namespace":"shop","release_values":{"a":"first"},"revision":"1","status":"deployed","values":{"a":"first"}}}},"keys":["changed","command","failed","status","stderr","stderr_lines","stdout","stdout_lines"],"msg":null}
