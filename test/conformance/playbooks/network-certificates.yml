about: "Client certificates, the url lookup over TLS, keys from a URL, and a binary module."
argv: [site.yml, -i, "h1,", -c, local]
lab: [throwaway, with-web]
env: {ANSIBLE_LOOKUP_URL_AGENT: from-environment}
before: |
  cat /srv/tls/cert.pem /srv/tls/key.pem >/srv/tls/both.pem
  echo 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl ann' >/srv/ann.keys
  mkdir /srv/library; cp /bin/cat /srv/library/echoed; export ANSIBLE_LIBRARY=/srv/library
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      vars: {cert: /srv/tls/cert.pem, key: /srv/tls/key.pem, strict: "https://localhost:8444/hello", open: "https://localhost:8443"}
      tasks:
      - {uri: {url: "{{ strict }}", ca_path: "{{ cert }}", client_cert: "{{ cert }}", client_key: "{{ key }}", return_content: true}, register: r01_pair}
      - {uri: {url: "{{ strict }}", ca_path: "{{ cert }}"}, register: r02_none}
      - {get_url: {url: "{{ strict }}", dest: "{{ playbook_dir }}/got", validate_certs: false, client_cert: /srv/tls/both.pem}, register: r03_one_file}
      - {set_fact: {x: "{{ lookup('url', open ~ '/hello') }}"}, register: r04_untrusted}
      - set_fact:
          r05_trusted: {said: "{{ lookup('url', open ~ '/hello') }}"}
          r06_agent: {said: "{{ (lookup('url', open ~ '/echo') | from_json).agent }}"}
        vars: {ansible_lookup_url_ca_path: /srv/tls/cert.pem}
      - set_fact: {r07_agent: {said: "{{ (lookup('url', open ~ '/echo', validate_certs=false) | from_json).agent }}"}}
        vars: {ansible_lookup_url_agent: from-variable}
      - {authorized_key: {user: root, path: "{{ playbook_dir }}/keys", manage_dir: false, key: "{{ open }}/ann.keys", validate_certs: false}, register: r08_keys}
      - {authorized_key: {user: root, path: "{{ playbook_dir }}/keys", manage_dir: false, key: "{{ open }}/ann.keys"}, register: r09_keys_untrusted}
      - {echoed: {changed: true, said: "it's \\ here"}, register: r10_binary}
      - copy:
          dest: "{{ playbook_dir }}/results.log"
          content: |
            {% for name in q("varnames", "^r[0-9]") | sort %}{% set r = lookup("vars", name) %}
            {{ name }} changed={{ r is changed }} failed={{ r is failed }} {{ r.content | d(r.said) | d("") | trim }}
            {% endfor %}
        delegate_to: localhost
        become: false
expect:
  exit: 0
  recap:
    h1: ok=10 changed=4 ignored=3
  files:
    got: |
      hello
    keys: |
      ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIOMqqnkVzrm0SdG6UOoqKLsabgH5C9okWi0dh2l9GKJl ann
    results.log: |
      r01_pair changed=False failed=False hello
      r02_none changed=False failed=True 
      r03_one_file changed=True failed=False 
      r04_untrusted changed=False failed=True 
      r05_trusted changed=False failed=False hello
      r06_agent changed=False failed=False from-environment
      r07_agent changed=False failed=False from-variable
      r08_keys changed=True failed=False 
      r09_keys_untrusted changed=False failed=True 
      r10_binary changed=True failed=False it's \ here
  modes:
    keys: '0600'
