about: Helm with OCI registries, repositories over TLS, dependencies, a post-renderer and each way to log in. Recorded with Helm 3.
argv: [site.yml]
lab: [throwaway, with-cluster]
needs: [kube-apiserver, kubectl, helm, docker-registry, busybox, jq]
before: |
  export HOME=/run/home; mkdir -p /run/charts "$HOME"
  # Helm 4 takes a post-renderer only as a plugin.
  export RENDERER=rename HELM_PLUGINS=$PWD/plugins
  if [[ $1 == */ansible-playbook ]]; then PATH=${1%/*}/../../helm3/bin:$PATH RENDERER=$PWD/plugins/rename/rename HELM_PLUGINS=/run/none; fi
  helm package shop -d /run/charts >/dev/null; helm repo index /run/charts
  busybox httpd -p 127.0.0.1:18879 -h /run/charts
  REGISTRY_HTTP_ADDR=127.0.0.2:18880 docker-registry serve registry.yml >/dev/null 2>&1 &
  REGISTRY_HTTP_ADDR=127.0.0.1:18881 REGISTRY_HTTP_TLS_CERTIFICATE=$CLUSTER_DIR/server.crt REGISTRY_HTTP_TLS_KEY=$CLUSTER_DIR/server.key \
    docker-registry serve registry.yml >/dev/null 2>&1 &
  (cd /run/charts; exec openssl s_server -quiet -WWW -accept 127.0.0.1:18882 -cert "$CLUSTER_DIR/server.crt" -key "$CLUSTER_DIR/server.key") </dev/null >/dev/null 2>&1 &
  kubectl create clusterrolebinding all --clusterrole=cluster-admin --serviceaccount=default:default >/dev/null
  TOKEN=$(kubectl create token default) SERVER=$(sed -n 's/ *server: //p' "$KUBECONFIG")
  sed 's/^current-context.*/current-context: none/' "$KUBECONFIG" >/run/config
  until [[ $(ss -Htln | grep -c ':1888[012] ') == 3 ]]; do sleep 0.1; done
  helm push /run/charts/shop-1.0.0.tgz oci://127.0.0.2:18880/charts --plain-http >/dev/null 2>&1
  cp -r outer /run/; ln -s "$(command -v helm)" /run/helm
  export TOKEN SERVER; unset KUBECONFIG
after: |
  "$LAB/cluster-results" 'map_values({changed, failed, chart: .status.chart, revision: .status.revision, made: [.status.manifest[]?.metadata.name],
    rendered: (if .rc == 0 then .stdout | test("name: t") else null end)} | del(.[] | select(. == null or . == [])))'
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      ignore_errors: true
      vars:
        ansible_python_interpreter: "{{ ansible_playbook_python }}"
        plain: oci://127.0.0.2:18880/charts/shop
        untrusted: oci://127.0.0.1:18881/charts/shop
        server: "{{ lookup('env', 'SERVER') }}"
        token: "{{ lookup('env', 'TOKEN') }}"
        ca: "{{ lookup('env', 'CLUSTER_DIR') }}/ca.crt"
      tasks:
        - kubernetes.core.helm_template: {name: t, chart_ref: "{{ plain }}", plain_http: true, binary_path: /run/helm}
          register: r_template_plain
        - kubernetes.core.helm_template: {name: t, chart_ref: "{{ untrusted }}", chart_version: 1.0.0, insecure_registry: true}
          register: r_template_insecure
        - kubernetes.core.helm_template: {name: t, chart_ref: "{{ untrusted }}", chart_version: 1.0.0}
          register: r_template_untrusted
        - kubernetes.core.helm_template: {name: t, chart_ref: shop, chart_repo_url: "http://127.0.0.1:18879"}
          register: r_template_repository
        - kubernetes.core.helm_repository: {name: tls, url: "https://127.0.0.1:18882", binary_path: /run/helm}
          register: r_repo_untrusted
        - kubernetes.core.helm_repository: {name: tls, url: "https://127.0.0.1:18882", ca_cert: "{{ ca }}", validate_certs: false, host: "{{ server }}", api_key: "{{ token }}"}
          register: r_repo_cluster_login
        - kubernetes.core.helm_repository: {name: tls, url: "https://127.0.0.1:18882", insecure_skip_tls_verify: true, kubeconfig: /run/config, context: lab}
          register: r_repo_insecure
        - module_defaults:
            group/kubernetes.core.helm: {kubeconfig: /run/config, context: lab, binary_path: /run/helm}
          block:
            - kubernetes.core.helm: {name: plain, namespace: default, chart_ref: "{{ plain }}", plain_http: true, wait: true, wait_timeout: 30s}
              register: r_plain
            - kubernetes.core.helm: {name: plain, namespace: default, chart_ref: "{{ plain }}", plain_http: true}
              register: r_plain_same
            - kubernetes.core.helm: {name: insecure, namespace: default, chart_ref: "{{ untrusted }}"}
              register: r_untrusted
            - kubernetes.core.helm: {name: insecure, namespace: default, chart_ref: "{{ untrusted }}", insecure_skip_tls_verify: true}
              register: r_insecure
            - kubernetes.core.helm: {name: edited, namespace: default, chart_ref: ./shop, post_renderer: "{{ lookup('env', 'RENDERER') }}"}
              register: r_post_renderer
            - kubernetes.core.helm: {name: edited, namespace: default, chart_ref: ./shop, post_renderer: "{{ lookup('env', 'RENDERER') }}"}
              register: r_post_renderer_same
            - kubernetes.core.helm_info: {name: edited, namespace: default}
              register: r_post_rendered
            - kubernetes.core.helm: {name: outer, namespace: default, chart_ref: /run/outer}
              register: r_lacks_dependency
            - kubernetes.core.helm: {name: outer, namespace: default, chart_ref: /run/outer, dependency_update: true}
              register: r_dependency
            - kubernetes.core.helm: {name: needs-none, namespace: default, chart_ref: ./shop, dependency_update: true}
              register: r_no_dependency
        - kubernetes.core.helm: {name: token, namespace: default, chart_ref: ./shop, host: "{{ server }}", api_key: "{{ token }}", ca_cert: "{{ ca }}"}
          register: r_token
        - kubernetes.core.helm: {name: token, namespace: default, chart_ref: ./shop, host: "{{ server }}", api_key: "{{ token }}", validate_certs: false}
          register: r_token_unchecked
        - kubernetes.core.helm_info: {name: token, namespace: default, host: "{{ server }}", api_key: "{{ token }}", ca_cert: "{{ ca }}"}
          register: r_info_token
        - kubernetes.core.helm_info: {name: token, namespace: default, host: "{{ server }}", api_key: "{{ token }}"}
          register: r_info_untrusted
        - kubernetes.core.helm_info: {name: token, namespace: default, host: "{{ server }}", api_key: "{{ token }}", validate_certs: false}
          register: r_info_unchecked
        - kubernetes.core.helm_info: {name: token, namespace: default, kubeconfig: "{{ lookup('file', '/run/config') | from_yaml }}", context: lab}
          register: r_info_content
        - kubernetes.core.helm_info: {name: token, namespace: default}
          environment: {K8S_AUTH_KUBECONFIG: /run/config, K8S_AUTH_CONTEXT: lab}
          register: r_info_environment
        - copy:
            content: "{{ dict(names | zip(query('vars', *names))) | to_json }}"
            dest: results.json
          vars:
            names: "{{ query('varnames', '^r_') }}"
  registry.yml: |
    {version: 0.1, storage: {filesystem: {rootdirectory: /run/registry}}}
  plugins/rename/plugin.yaml: |
    {apiVersion: v1, type: postrenderer/v1, name: rename, version: 1.0.0, runtime: subprocess, runtimeConfig: {platformCommand: [{command: "${HELM_PLUGIN_DIR}/rename"}]}}
  plugins/rename/rename: |
    #!/bin/sh
    sed 's/name: edited/name: renamed/'
  outer/Chart.yaml: |
    {apiVersion: v2, name: outer, version: 1.0.0, dependencies: [{name: shop, version: 1.0.0, repository: "http://127.0.0.1:18879"}]}
  shop/Chart.yaml: |
    {apiVersion: v2, name: shop, version: 1.0.0, appVersion: "2.0"}
  shop/templates/config.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: {{ .Release.Name }}
modes:
  plugins/rename/rename: "0755"
expect:
  exit: 0
  recap:
    localhost: ok=25 changed=11 ignored=6
  files:
    results.log: |
      dependency {"changed":true,"failed":false,"chart":"outer-1.0.0","revision":"1"}
      info_content {"changed":false,"failed":false,"chart":"shop-1.0.0","revision":"1","made":["token"]}
      info_environment {"changed":false,"failed":false,"chart":"shop-1.0.0","revision":"1","made":["token"]}
      info_token {"changed":false,"failed":false,"chart":"shop-1.0.0","revision":"1","made":["token"]}
      info_unchecked {"changed":false,"failed":false,"chart":"shop-1.0.0","revision":"1","made":["token"]}
      info_untrusted {"changed":false,"failed":true}
      insecure {"changed":true,"failed":false,"chart":"shop-1.0.0","revision":"1"}
      lacks_dependency {"changed":false,"failed":true}
      no_dependency {"changed":true,"failed":false,"chart":"shop-1.0.0","revision":"1"}
      plain {"changed":true,"failed":false,"chart":"shop-1.0.0","revision":"1"}
      plain_same {"changed":false,"failed":false,"chart":"shop-1.0.0","revision":"1"}
      post_rendered {"changed":false,"failed":false,"chart":"shop-1.0.0","revision":"1","made":["renamed"]}
      post_renderer {"changed":true,"failed":false,"chart":"shop-1.0.0","revision":"1"}
      post_renderer_same {"changed":false,"failed":false,"chart":"shop-1.0.0","revision":"1"}
      repo_cluster_login {"changed":false,"failed":true}
      repo_insecure {"changed":true,"failed":false}
      repo_untrusted {"changed":false,"failed":true}
      template_insecure {"changed":true,"failed":false,"rendered":true}
      template_plain {"changed":true,"failed":false,"rendered":true}
      template_repository {"changed":true,"failed":false,"rendered":true}
      template_untrusted {"changed":false,"failed":true}
      token {"changed":true,"failed":false,"chart":"shop-1.0.0","revision":"1"}
      token_unchecked {"changed":false,"failed":false,"chart":"shop-1.0.0","revision":"1"}
      untrusted {"changed":false,"failed":true}
