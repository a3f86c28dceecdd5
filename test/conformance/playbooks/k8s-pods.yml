about: Commands, copies, logs, the kubectl connection and drains, on a real kubelet.
argv: [site.yml]
lab: [throwaway, with-cluster --node]
needs: [kubelet, containerd, runc, busybox, jq, kubectl]
before: |
  node "$LAB/cluster-doors.mjs" 18880 /run >/dev/null 2>&1 &
  kubectl create clusterrolebinding all --clusterrole=cluster-admin --serviceaccount=default:default --user=ann >/dev/null
  TOKEN=$(kubectl create token default) SERVER=$(sed -n 's/ *server: //p' "$KUBECONFIG")
  export TOKEN SERVER
after: |
  "$LAB/cluster-results" 'del(.r_exec_fails.msg) | walk(if type == "string" then gsub("agent-[a-z0-9]+"; "agent") else . end)'
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      ignore_errors: true
      vars:
        ansible_python_interpreter: "{{ ansible_playbook_python }}"
      tasks:
        - k8s: {src: pods.yml, namespace: default}
        - k8s: {src: pods.yml, namespace: default, wait: true, wait_sleep: 1}
          changed_when: false
        - kubernetes.core.k8s_exec: {namespace: default, pod: box, command: "sh -c 'echo $WHO; echo \"a  b\" >&2'"}
          register: r_exec
        - kubernetes.core.k8s_exec: {namespace: default, pod: box, container: second, command: "sh -c 'echo $WHO; exit 3'"}
          register: r_exec_fails
        - kubernetes.core.k8s_exec: {namespace: default, pod: box, command: touch /tmp/checked}
          check_mode: true
          register: r_exec_check
        - kubernetes.core.k8s_log: {namespace: default, name: box, container: first}
          register: r_log
        - kubernetes.core.k8s_log: {namespace: default, label_selectors: [app=box], container: first, tail_lines: 1, since_seconds: "3000"}
          register: r_log_tail
        - kubernetes.core.k8s_log: {namespace: default, name: box, all_containers: true}
          register: r_log_all
        - kubernetes.core.k8s_log: {api_version: apps/v1, kind: Deployment, namespace: default, name: web}
          register: r_log_workload
        - kubernetes.core.k8s_log: {namespace: default, label_selectors: [app=none]}
          register: r_log_none
        - kubernetes.core.k8s_log: {namespace: default, name: box, container: first, previous: true}
          register: r_log_previous
        - kubernetes.core.k8s_log: {namespace: default, name: box}
          register: r_log_which
        - kubernetes.core.k8s_cp: {namespace: default, pod: box, container: first, remote_path: /tmp/note, content: "a note"}
          register: r_cp_content
        - kubernetes.core.k8s_cp: {namespace: default, pod: box, container: first, remote_path: /tmp, local_path: tree/a.txt}
          register: r_cp_file
        - kubernetes.core.k8s_cp: {namespace: default, pod: box, container: first, remote_path: /tmp/a.txt, local_path: tree/a.txt, no_preserve: true}
          register: r_cp_again
        - kubernetes.core.k8s_cp: {namespace: default, pod: box, container: first, remote_path: /tmp/new, local_path: tree}
          register: r_cp_folder
        - kubernetes.core.k8s_cp: {namespace: default, pod: box, container: first, remote_path: /tmp/new, local_path: tree}
          register: r_cp_into
        - kubernetes.core.k8s_cp: {namespace: default, pod: box, container: first, remote_path: /tmp/checked, content: x}
          check_mode: true
          register: r_cp_check
        - kubernetes.core.k8s_cp: {namespace: default, pod: box, remote_path: /tmp/note, content: x}
          register: r_cp_which
        - kubernetes.core.k8s_cp: {namespace: default, pod: box, container: first, remote_path: /tmp/note, local_path: missing}
          register: r_cp_no_source
        - kubernetes.core.k8s_exec: {namespace: default, pod: box, command: "sh -c 'find /tmp -type f | sort | xargs stat -c \"%n %a %s\"'"}
          register: r_copied
        - kubernetes.core.k8s_cp: {namespace: default, pod: box, container: first, remote_path: /tmp/note, local_path: note.txt, state: from_pod}
          register: r_from_file
        - kubernetes.core.k8s_cp: {namespace: default, pod: box, container: first, remote_path: /tmp/new/sub, local_path: fetched, state: from_pod}
          register: r_from_folder
        - kubernetes.core.k8s_cp: {namespace: default, pod: box, container: first, remote_path: /tmp/new/sub, local_path: fetched, state: from_pod}
          register: r_from_folder_into
        - kubernetes.core.k8s_cp: {namespace: default, pod: box, container: first, remote_path: /tmp/missing, local_path: x, state: from_pod}
          register: r_from_missing
        - include_tasks: login.yml
          loop:
            - {host: "{{ server }}", api_key: "{{ lookup('env', 'TOKEN') }}", ca_cert: "{{ folder }}/ca.crt", proxy: "http://127.0.0.1:18880", no_proxy: example.com}
            - {host: "{{ server }}", client_cert: "{{ folder }}/admin.crt", client_key: "{{ folder }}/admin.key", validate_certs: false}
            - {kubeconfig: "{{ folder }}/kubeconfig", context: lab, impersonate_user: ann, impersonate_groups: [a]}
            - {host: "{{ server }}", api_key: wrong-token, validate_certs: false}
          loop_control: {index_var: index}
          vars:
            server: "{{ lookup('env', 'SERVER') }}"
            folder: "{{ lookup('env', 'CLUSTER_DIR') }}"
        - raw: echo $WHO
          delegate_to: box
          vars: {ansible_connection: kubernetes.core.kubectl, ansible_kubectl_namespace: default, ansible_kubectl_container: second}
          register: r_connection
        - kubernetes.core.k8s_drain: {name: 127.0.0.1}
          register: r_drain_refused
        - kubernetes.core.k8s_drain: {name: 127.0.0.1, pod_selectors: [app=box], delete_options: {force: true, delete_emptydir_data: true}}
          check_mode: true
          register: r_drain_check
        - kubernetes.core.k8s_drain: {name: 127.0.0.1, pod_selectors: [app=box], delete_options: {force: true, delete_emptydir_data: true, disable_eviction: true, terminate_grace_period: 1, wait_timeout: 60, wait_sleep: 1}}
          register: r_drain_selected
        - kubernetes.core.k8s_drain: {name: 127.0.0.1, delete_options: {ignore_daemonsets: true, force: true, terminate_grace_period: 1, wait_timeout: 60, wait_sleep: 1}}
          register: r_drain
        - kubernetes.core.k8s_drain: {name: 127.0.0.1, delete_options: {ignore_daemonsets: true}}
          register: r_drain_again
        - copy:
            content: "{{ dict(names | zip(query('vars', *names))) | to_json }}"
            dest: results.json
          vars:
            names: "{{ query('varnames', '^r_') }}"
  login.yml: |
    - module_defaults:
        group/k8s: "{{ item }}"
      environment: {KUBECONFIG: /none}
      block:
        - kubernetes.core.k8s_cp: {namespace: default, pod: box, container: second, remote_path: /tmp/login, content: "{{ index }}"}
          register: copied
        - kubernetes.core.k8s_exec: {namespace: default, pod: box, container: second, command: cat /tmp/login}
          register: ran
        - kubernetes.core.k8s_log: {namespace: default, name: box, container: second}
          register: logged
    - lineinfile: {path: logins.log, create: true, line: "{{ index }} {{ copied.failed }} {{ ran.stdout | default('-') }} {{ logged.log | default('-') | trim }}"}
  tree/a.txt: |
    a
  tree/sub/b.txt: |
    bb
  pods.yml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: a, image: busybox, command: [sh, -c, echo web; sleep 999]}]}
    ---
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec: {containers: [{name: a, image: busybox, command: [sleep, "999"]}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: bare}
    spec: {containers: [{name: a, image: busybox, command: [sleep, "999"]}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: box, labels: {app: box}}
    spec:
      volumes: [{name: scratch, emptyDir: {}}]
      containers:
        - {name: first, image: busybox, command: [sh, -c, echo one; echo two; sleep 999], env: [{name: WHO, value: first}]}
        - {name: second, image: busybox, command: [sh, -c, echo three; sleep 999], env: [{name: WHO, value: second}]}
expect:
  exit: 0
  recap:
    localhost: ok=51 changed=28 skipped=1 ignored=11
  files:
    fetched/: folder
    fetched/b.txt: |
      bb
    fetched/sub/: folder
    fetched/sub/b.txt: |
      bb
    logins.log: |
      0 False 0 three
      1 False 1 three
      2 False 2 three
      3 True - -
    note.txt: a note
    results.log: |
      connection {"changed":true,"failed":false,"rc":0,"stderr":"","stderr_lines":[],"stdout":"second\n","stdout_lines":["second"]}
      copied {"changed":true,"failed":false,"rc":0,"return_code":0,"stderr":"","stderr_lines":[],"stdout":"/tmp/a.txt 644 2\n/tmp/checked 644 0\n/tmp/new/a.txt 644 2\n/tmp/new/sub/b.txt 644 3\n/tmp/new/tree/a.txt 644 2\n/tmp/new/tree/sub/b.txt 644 3\n/tmp/note 600 6\n","stdout_lines":["/tmp/a.txt 644 2","/tmp/checked 644 0","/tmp/new/a.txt 644 2","/tmp/new/sub/b.txt 644 3","/tmp/new/tree/a.txt 644 2","/tmp/new/tree/sub/b.txt 644 3","/tmp/note 600 6"]}
      cp_again {"changed":true,"failed":false,"result":"tree/a.txt successfully copied into remote Pod into /tmp/a.txt"}
      cp_check {"changed":true,"failed":false,"result":"Content successfully copied into /tmp/checked on remote Pod"}
      cp_content {"changed":true,"failed":false,"result":"Content successfully copied into /tmp/note on remote Pod"}
      cp_file {"changed":true,"failed":false,"result":"tree/a.txt successfully copied into remote Pod into /tmp"}
      cp_folder {"changed":true,"failed":false,"result":"tree successfully copied into remote Pod into /tmp/new"}
      cp_into {"changed":true,"failed":false,"result":"tree successfully copied into remote Pod into /tmp/new"}
      cp_no_source {"changed":false,"failed":true,"msg":"missing does not exist in local filesystem"}
      cp_which {"changed":false,"failed":true,"msg":"Pod contains more than 1 container, option 'container' should be set"}
      drain {"changed":true,"failed":false,"result":"node 127.0.0.1 already marked unschedulable. 2 Pod(s) deleted from node."}
      drain_again {"changed":false,"failed":false,"result":"node 127.0.0.1 already marked unschedulable."}
      drain_check {"changed":false,"failed":false,"msg":"remote module (kubernetes.core.k8s_drain) does not support check mode","skipped":true}
      drain_refused {"changed":false,"failed":true,"msg":"Pod deletion errors: cannot delete Pods not managed by ReplicationController, ReplicaSet, Job, DaemonSet or StatefulSet (use option force set to yes): default/bare. cannot delete Pods with local storage: default/box. cannot delete DaemonSet-managed Pods (use option ignore_daemonset set to yes): default/agent."}
      drain_selected {"changed":true,"failed":false,"result":"node 127.0.0.1 marked unschedulable. 1 Pod(s) deleted from node."}
      exec {"changed":true,"failed":false,"rc":0,"return_code":0,"stderr":"a  b\n","stderr_lines":["a  b"],"stdout":"first\n","stdout_lines":["first"]}
      exec_check {"changed":true,"failed":false,"rc":0,"return_code":0,"stderr":"","stderr_lines":[],"stdout":"","stdout_lines":[]}
      exec_fails {"changed":true,"failed":true,"rc":3,"return_code":3,"stderr":"","stderr_lines":[],"stdout":"second\n","stdout_lines":["second"]}
      from_file {"changed":true,"failed":false,"result":"/tmp/note successfully copied locally into note.txt"}
      from_folder {"changed":true,"failed":false,"result":"/tmp/new/sub successfully copied locally into fetched"}
      from_folder_into {"changed":true,"failed":false,"result":"/tmp/new/sub successfully copied locally into fetched"}
      from_missing {"changed":false,"failed":true,"msg":"/tmp/missing does not exist in remote pod filesystem"}
      log {"changed":false,"failed":false,"log":"one\ntwo\n","log_lines":["one","two",""]}
      log_all {"changed":false,"failed":false,"log":"one\ntwo\nthree\n","log_lines":["one","two","three",""]}
      log_none {"changed":false,"failed":true,"msg":"No pods in namespace default matched selector app=none"}
      log_previous {"changed":false,"failed":true,"msg":"Unable to retrieve log from Pod due to: previous terminated container \"first\" in pod \"box\" not found"}
      log_tail {"changed":false,"failed":false,"log":"two\n","log_lines":["two",""]}
      log_which {"changed":false,"failed":true,"msg":"Unable to retrieve log from Pod due to: a container name must be specified for pod box, choose one of: [first second]"}
      log_workload {"changed":false,"failed":false,"log":"web\n","log_lines":["web",""]}
