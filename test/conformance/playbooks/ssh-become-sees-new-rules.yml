about: "The task after a change to sudoers runs under the new rules."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
lab: [throwaway, with-fleet]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      become: true
      tasks:
      - copy: {dest: /etc/sudoers.d/path, content: "Defaults secure_path=/opt/new:/usr/bin:/bin\n"}
      - {command: printenv PATH, register: seen}
      - {copy: {dest: ./seen, content: "{{ seen.stdout }}"}, delegate_to: localhost, become: false}
  hosts: |
    h1 ansible_connection=ssh ansible_host=127.0.0.1 ansible_port=2222 ansible_user=deploy ansible_ssh_private_key_file=/run/fleet/key
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3
  files:
    seen: /opt/new:/usr/bin:/bin
