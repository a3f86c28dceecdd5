about: Each way to name a cluster and log in, by argument and by K8S_AUTH_*, for the modules and the lookup.
argv: [site.yml]
lab: [throwaway, with-cluster]
needs: [kube-apiserver, kubectl, jq]
before: |
  export HOME=/run/home; mkdir "$HOME"
  node "$LAB/cluster-doors.mjs" 18880 /run >/dev/null 2>&1 &
  kubectl create -f objects.yml >/dev/null
  kubectl create clusterrolebinding all --clusterrole=cluster-admin --serviceaccount=default:default --user=ann >/dev/null
  TOKEN=$(kubectl create token default) SERVER=$(sed -n 's/ *server: //p' "$KUBECONFIG")
  sed 's/^current-context.*/current-context: none/' "$KUBECONFIG" >/run/config
  until ss -Htln | grep -q :18881; do sleep 0.1; done
  export TOKEN SERVER; unset KUBECONFIG
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      vars:
        ansible_python_interpreter: "{{ ansible_playbook_python }}"
        folder: "{{ lookup('env', 'CLUSTER_DIR') }}"
        server: "{{ lookup('env', 'SERVER') }}"
        token: {host: "{{ server }}", api_key: "{{ lookup('env', 'TOKEN') }}", ca_cert: "{{ folder }}/ca.crt"}
        cert: {host: "{{ server }}", client_cert: "{{ folder }}/admin.crt", client_key: "{{ folder }}/admin.key", validate_certs: false}
        config: {kubeconfig: /run/config, context: lab}
        door: {host: "https://127.0.0.1:18881", ca_cert: "{{ folder }}/ca.crt"}
        proxy: http://127.0.0.1:18880
        headers: {proxy_basic_auth: "pat:proxy-word", basic_auth: "bob:other-word", user_agent: agent/1.0}
        # Each has its own user agent, since play keeps a connection open and the proxy sees only its start.
        logins:
          token: {args: "{{ token }}"}
          wrong_token: {args: "{{ token | combine({'api_key': 'wrong-token'}) }}"}
          no_ca: {args: {host: "{{ server }}", api_key: "{{ token.api_key }}"}}
          cert: {args: "{{ cert }}"}
          config: {args: "{{ config | combine({'persist_config': false}) }}"}
          persist: {args: "{{ config | combine({'persist_config': true}) }}"}
          content: {args: {kubeconfig: "{{ lookup('file', '/run/config') | from_yaml }}", context: lab}}
          no_context: {args: {kubeconfig: /run/config, context: other}}
          config_and_host: {args: "{{ config | combine({'host': server | replace('127.0.0.1', 'localhost')}) }}"}
          config_and_cert: {args: "{{ config | combine(cert) }}"}
          cert_and_token: {args: "{{ cert | combine({'api_key': token.api_key}) }}"}
          impersonated: {args: "{{ config | combine({'impersonate_user': 'ann', 'impersonate_groups': ['a', 'b']}) }}"}
          basic_in_config: {args: {kubeconfig: {current-context: c, contexts: [{name: c, context: {cluster: c, user: u}}], clusters: [{name: c, cluster: {server: "{{ door.host }}", certificate-authority: "{{ door.ca_cert }}"}}], users: [{name: u, user: {username: ann, password: open-sesame}}]}}}
          proxy: {args: "{{ token | combine({'proxy': proxy}) }}"}
          proxy_headers: {args: "{{ token | combine({'proxy': proxy, 'proxy_headers': headers}) }}"}
          proxied: {args: "{{ token | combine({'proxy': proxy, 'proxy_headers': {'user_agent': 'modules'}}) }}"}
          no_proxy: {args: "{{ token | combine({'proxy': proxy, 'no_proxy': 'example.com,127.0.0.0/8', 'proxy_headers': {'user_agent': 'never'}}) }}"}
          other_no_proxy: {args: "{{ token | combine({'proxy': proxy, 'no_proxy': 'example.com', 'proxy_headers': {'user_agent': 'other'}}) }}"}
          env_token: {env: {K8S_AUTH_HOST: "{{ server }}", K8S_AUTH_API_KEY: "{{ token.api_key }}", K8S_AUTH_SSL_CA_CERT: "{{ token.ca_cert }}"}}
          env_cert: {env: {K8S_AUTH_HOST: "{{ server }}", K8S_AUTH_CERT_FILE: "{{ cert.client_cert }}", K8S_AUTH_KEY_FILE: "{{ cert.client_key }}", K8S_AUTH_VERIFY_SSL: "no"}}
          env_config: {env: {K8S_AUTH_KUBECONFIG: /run/config, K8S_AUTH_CONTEXT: lab, K8S_AUTH_IMPERSONATE_USER: ann, K8S_AUTH_IMPERSONATE_GROUPS: "a,b"}}
          env_proxy: {args: "{{ token }}", env: {K8S_AUTH_PROXY: "{{ proxy }}", K8S_AUTH_PROXY_HEADERS_PROXY_BASIC_AUTH: "pat:proxy-word", K8S_AUTH_PROXY_HEADERS_BASIC_AUTH: "bob:other-word", K8S_AUTH_PROXY_HEADERS_USER_AGENT: agent/2.0}}
          env_no_proxy: {args: "{{ token }}", env: {K8S_AUTH_PROXY: "{{ proxy }}", K8S_AUTH_NO_PROXY: 127.0.0.1}}
          env_loses: {args: "{{ token }}", env: {K8S_AUTH_API_KEY: wrong-token}}
      tasks:
        - include_tasks: who.yml
          loop: "{{ logins | reject('eq', 'proxied') }}"
        - include_tasks: others.yml
          loop: [proxied, cert, impersonated, no_proxy, wrong_token]
        - lineinfile:
            path: lookups.log
            create: true
            line: "{{ item }} {{ query('kubernetes.core.k8s', api_version='apps/v1', kind='Deployment', errors='ignore', **logins[item].args) | map(attribute='metadata.name') | join }}"
          loop: [token, wrong_token, cert, config, basic_in_config, no_proxy]
  who.yml: |
    - k8s: "{{ logins[item].args | default({}) | combine({'definition': review}) }}"
      environment: "{{ logins[item].env | default({}) }}"
      vars:
        review: {apiVersion: authentication.k8s.io/v1, kind: SelfSubjectReview, metadata: {generateName: who}}
      register: who
      ignore_errors: true
    - shell: 'echo "$LINE" $(sort -u /run/doors.log) >>logins.log; : >/run/doors.log'
      environment:
        LINE: "{{ item }}: {{ 'failed' if who is failed else who.result.status.userInfo.username ~ ' ' ~ who.result.status.userInfo.groups[:2] | join(',') }}"
  others.yml: |
    - module_defaults:
        group/k8s: "{{ logins[item].args }}"
      ignore_errors: true
      block:
        - kubernetes.core.k8s_info: {kind: Node}
          changed_when: false
          register: r_info
        - kubernetes.core.k8s_cluster_info: {}
          changed_when: false
          register: r_cluster_info
        - kubernetes.core.k8s_drain: {name: n1, state: uncordon}
          changed_when: false
          register: r_drain
        - kubernetes.core.k8s_taint: {name: n1, state: absent, taints: [{key: a}]}
          args: "{{ logins[item].args }}"
          changed_when: false
          register: r_taint
        - kubernetes.core.k8s_json_patch: {kind: Node, name: n1, patch: [{op: test, path: /kind, value: Node}]}
          changed_when: false
          register: r_json_patch
        - kubernetes.core.k8s_scale: {api_version: apps/v1, kind: Deployment, namespace: default, name: web, replicas: 0}
          changed_when: false
          register: r_scale
        - kubernetes.core.k8s_rollback: {api_version: apps/v1, kind: Deployment, namespace: default, name: web}
          changed_when: false
          register: r_rollback
        - kubernetes.core.k8s_service: {name: none, namespace: default, state: absent}
          changed_when: false
          register: r_service
    - shell: 'echo "$LINE" $(sort -u /run/doors.log) >>modules.log; : >/run/doors.log'
      environment:
        LINE: "{{ item }}: failed {{ query('vars', *query('varnames', '^r_')) | select('failed') | length }}"
  objects.yml: |
    {"apiVersion": "v1", "kind": "Node", "metadata": {"name": "n1"}}
    {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"name": "web"}, "spec": {"replicas": 0, "selector": {"matchLabels": {"app": "web"}}, "template": {"metadata": {"labels": {"app": "web"}}, "spec": {"containers": [{"name": "a", "image": "one"}]}}}}
expect:
  exit: 0
  recap:
    localhost: ok=120 changed=49 ignored=11
  files:
    logins.log: |
      token: system:serviceaccount:default:default system:serviceaccounts,system:serviceaccounts:default
      wrong_token: failed
      no_ca: failed
      cert: admin system:masters,system:authenticated
      config: admin system:masters,system:authenticated
      persist: admin system:masters,system:authenticated
      content: admin system:masters,system:authenticated
      no_context: failed
      config_and_host: admin system:masters,system:authenticated
      config_and_cert: admin system:masters,system:authenticated
      cert_and_token: admin system:masters,system:authenticated
      impersonated: ann a,b
      basic_in_config: ann system:authenticated login Basic YW5uOm9wZW4tc2VzYW1l
      proxy: system:serviceaccount:default:default system:serviceaccounts,system:serviceaccounts:default proxy - - -
      proxy_headers: system:serviceaccount:default:default system:serviceaccounts,system:serviceaccounts:default proxy Basic cGF0OnByb3h5LXdvcmQ= Basic Ym9iOm90aGVyLXdvcmQ= agent/1.0
      no_proxy: system:serviceaccount:default:default system:serviceaccounts,system:serviceaccounts:default
      other_no_proxy: system:serviceaccount:default:default system:serviceaccounts,system:serviceaccounts:default proxy - - other
      env_token: system:serviceaccount:default:default system:serviceaccounts,system:serviceaccounts:default
      env_cert: admin system:masters,system:authenticated
      env_config: ann a,b
      env_proxy: system:serviceaccount:default:default system:serviceaccounts,system:serviceaccounts:default proxy Basic cGF0OnByb3h5LXdvcmQ= Basic Ym9iOm90aGVyLXdvcmQ= agent/2.0
      env_no_proxy: system:serviceaccount:default:default system:serviceaccounts,system:serviceaccounts:default
      env_loses: system:serviceaccount:default:default system:serviceaccounts,system:serviceaccounts:default
    lookups.log: |
      token web
      wrong_token 
      cert web
      config web
      basic_in_config web
      no_proxy web
    modules.log: |
      proxied: failed 0 proxy - - modules
      cert: failed 0
      impersonated: failed 0
      no_proxy: failed 0
      wrong_token: failed 8
