- name: Check the nginx configuration
  ansible.builtin.command: /usr/sbin/nginx -t
  changed_when: false
  listen: [Restart nginx, Reload nginx]

- name: Restart the nginx service
  ansible.builtin.systemd_service:
    name: nginx
    state: restarted
    daemon_reload: true
  listen: Restart nginx

- name: Reload the nginx service
  ansible.builtin.systemd_service:
    name: nginx
    state: reloaded
  listen: Reload nginx
