- name: Start sshd
  ansible.builtin.service:
    name: ssh
    state: started
    enabled: true

- name: Read settings from sshd_config.d
  ansible.builtin.lineinfile:
    path: /etc/ssh/sshd_config
    line: Include /etc/ssh/sshd_config.d/*.conf
    insertbefore: BOF
    validate: /usr/sbin/sshd -t -f %s
  notify: Reload sshd

- name: Write the settings
  ansible.builtin.template:
    src: settings.conf.j2
    dest: /etc/ssh/sshd_config.d/10-settings.conf
    mode: '0600'
    validate: /usr/sbin/sshd -t -f %s
  notify: Reload sshd
