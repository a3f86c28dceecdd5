# A shop that runs on Kubernetes, behind two proxies. Each proxy makes an identity for itself,
# and the shop is told to trust those identities.
- name: Configure the proxies
  hosts: edge
  tasks:
    - name: Create the folders
      file:
        path: '{{ proxy_root }}/{{ item }}'
        state: directory
        mode: '0750'
      loop: [etc, state]

    - name: Make an identity, once
      shell:
        cmd: od -An -N8 -tx1 /dev/urandom | tr -d ' \n' > identity
        chdir: '{{ proxy_root }}/state'
        creates: '{{ proxy_root }}/state/identity'

    - name: Read the identity
      command:
        argv: [cat, '{{ proxy_root }}/state/identity']
      register: identity
      changed_when: false

    - name: Write the configuration
      template:
        src: proxy.conf.j2
        dest: '{{ proxy_root }}/etc/proxy.conf'
        mode: '0640'
      notify: Ask the proxy to reload

  handlers:
    - name: Ask the proxy to reload
      file:
        path: '{{ proxy_root }}/state/reload'
        state: touch

- name: Deploy the shop
  hosts: localhost
  gather_facts: false
  tasks:
    - name: Say so if there is no cluster
      debug:
        msg: There is no cluster, so the shop was NOT deployed. Only the proxies were configured.
      when: not have_cluster

    - when: have_cluster
      block:
        - name: Create the namespace, from a literal
          k8s_raw:
            definition:
              apiVersion: v1
              kind: Namespace
              metadata:
                name: '{{ shop_namespace }}'

        - name: Trust the proxies' identities, from a template
          k8s_raw:
            template: trusted-proxies.yml.njk
            namespace: '{{ shop_namespace }}'

        - name: Create the Deployment and its Service, from a script
          k8s_raw:
            script: manifests/shop.ts
            namespace: '{{ shop_namespace }}'
            values:
              image: '{{ shop_image }}'
              replicas: '{{ shop_replicas }}'
