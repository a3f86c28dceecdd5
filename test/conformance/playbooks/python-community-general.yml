about: Modules, filters, tests and lookups of community.general and community.crypto
needs: [ansible]
argv: [site.yml, -i, 'h1,', -c, local]
after: rm -f key.pem site.csr site.crt
files:
  users.csv: |
    name,uid
    ann,1
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
        - {read_csv: {path: users.csv, key: name}, register: csv}
        - {community.general.git_config: {name: user.name, value: Ann, scope: file, file: '{{ playbook_dir }}/gitconfig'}, loop: [1, 2], register: git}
        - {community.crypto.openssl_privatekey: {path: key.pem, type: ECC, curve: secp256r1}, loop: [1, 2], register: key}
        - community.crypto.openssl_csr: {path: site.csr, privatekey_path: key.pem, common_name: example.test}
        - community.crypto.x509_certificate: {path: site.crt, privatekey_path: key.pem, csr_path: site.csr, provider: selfsigned}
        - {community.crypto.x509_certificate_info: {path: site.crt}, register: info}
        - copy:
            dest: out.txt
            content: |
              {{ csv.dict }} {{ git.results | map(attribute='changed') | list }} {{ key.results | map(attribute='changed') | list }}
              {{ info.subject }} {{ info.subject_alt_name }} {{ info.public_key_type }}
              {{ (lookup('file', 'site.csr') | community.crypto.openssl_csr_info).subject }}
              {{ [1, 2, 3] | community.general.accumulate }}
              {{ 'community.general.ufw' is community.general.a_module }}
              {{ query('community.general.cartesian', [1, 2], ['a']) }}
              {{ lookup('community.general.collection_version', 'acme.absent') }}
              {{ query('community.general.dependent', {'a': [1, 2]}, {'b': [5]}) }}
expect:
  exit: 0
  recap:
    h1: ok=7 changed=5
  files:
    gitconfig: "[user]\n\tname = Ann\n"
    out.txt: |
      {'ann': {'name': 'ann', 'uid': '1'}} [True, False] [True, False]
      {'commonName': 'example.test'} ['DNS:example.test'] ECC
      {'commonName': 'example.test'}
      [1, 3, 6]
      True
      [[1, 'a'], [2, 'a']]

      [{'a': 1, 'b': 5}, {'a': 2, 'b': 5}]
