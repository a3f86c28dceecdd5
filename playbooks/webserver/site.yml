# Web servers on Debian or Ubuntu: accounts, SSH settings and nginx. Put your own people and keys in
# group_vars/all.yml first: those here are samples, and the play turns password logins off.
#   play run playbooks/webserver/site.yml -i YOUR-INVENTORY --check --diff
- name: Set up the web servers
  hosts: web
  become: true
  pre_tasks:
    - name: Check the operating system
      ansible.builtin.assert:
        that: ansible_facts.os_family == 'Debian'
        fail_msg: These roles are written for Debian and Ubuntu.
        quiet: true
  roles:
    - { role: accounts, tags: accounts }
    - { role: sshd, tags: sshd }
    - { role: nginx, tags: nginx }
  post_tasks:
    - name: Check that each site answers
      ansible.builtin.uri:
        url: http://127.0.0.1:{{ item.port | default(80) }}/
        headers:
          Host: '{{ item.name }}'
        return_content: true
      register: page
      failed_when: item.name not in page.content
      loop: '{{ nginx_sites }}'
      loop_control:
        label: '{{ item.name }}'
      when: not ansible_check_mode
