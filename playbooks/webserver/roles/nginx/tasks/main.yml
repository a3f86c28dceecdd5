- name: Install nginx
  ansible.builtin.apt:
    name: nginx
    state: present

- name: Create the folder for unit settings
  ansible.builtin.file:
    path: /etc/systemd/system/nginx.service.d
    state: directory
    mode: '0755'

- name: Raise the limit on open files
  ansible.builtin.copy:
    dest: /etc/systemd/system/nginx.service.d/limits.conf
    content: |
      [Service]
      LimitNOFILE={{ nginx_open_files }}
    mode: '0644'
  notify: Restart nginx

- name: Turn off the default site
  ansible.builtin.file:
    path: /etc/nginx/sites-enabled/default
    state: absent
  notify: Reload nginx

- name: Set up each site
  ansible.builtin.include_tasks: site.yml
  loop: '{{ nginx_sites }}'
  loop_control:
    loop_var: site
    label: '{{ site.name }}'

- name: Start nginx
  ansible.builtin.systemd_service:
    name: nginx
    state: started
    enabled: true
