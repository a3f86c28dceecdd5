- name: Create the folder of {{ site.name }}
  ansible.builtin.file:
    path: '{{ nginx_root }}/{{ site.name }}'
    state: directory
    owner: "{{ site.owner | default('root') }}"
    group: www-data
    mode: '2755'

- name: Add a first page to {{ site.name }}
  ansible.builtin.copy:
    dest: '{{ nginx_root }}/{{ site.name }}/index.html'
    content: "<h1>{{ site.name }}</h1>\n"
    owner: "{{ site.owner | default('root') }}"
    mode: '0644'
    force: false

- name: Configure {{ site.name }}
  ansible.builtin.template:
    src: site.conf.j2
    dest: /etc/nginx/conf.d/{{ site.name }}.conf
    mode: '0644'
  notify: Reload nginx
