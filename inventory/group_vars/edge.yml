# `play lab` sets these variables. For machines of your own, give their addresses and a real folder.
lab_dir: "{{ lookup('env', 'PLAY_LAB_DIR') or undef(hint='Run this example with: npm start') }}"
ansible_host: 127.0.0.1
ansible_port: "{{ lookup('env', 'PLAY_LAB_SSH_PORT') or undef(hint='Run this example with: npm start') }}"
ansible_user: "{{ lookup('env', 'PLAY_LAB_SSH_USER') }}"
ansible_ssh_private_key_file: "{{ lookup('env', 'PLAY_LAB_SSH_KEY') }}"

proxy_root: '{{ lab_dir }}/{{ inventory_hostname }}'
