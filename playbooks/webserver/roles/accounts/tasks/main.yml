- name: Install sudo
  ansible.builtin.package:
    name: sudo
    state: present

- name: Create the administrators' group
  ansible.builtin.group:
    name: '{{ accounts_admin_group }}'
    gid: 2000

- name: Create the accounts
  ansible.builtin.user:
    name: '{{ item.name }}'
    comment: '{{ item.comment | default(omit) }}'
    uid: '{{ item.uid | default(omit) }}'
    shell: "{{ item.shell | default('/bin/bash') }}"
    groups: '{{ [accounts_admin_group] if item.admin | default(false) else [] }}'
  loop: '{{ accounts_users }}'
  loop_control:
    label: '{{ item.name }}'
  register: accounts_created

- name: Authorize their keys, and no others
  ansible.posix.authorized_key:
    user: '{{ item.item.name }}'
    key: "{{ item.item['keys'] | join('\n') }}"
    exclusive: true
  loop: '{{ accounts_created.results }}'
  loop_control:
    label: '{{ item.item.name }}'
  # A check has not created the new accounts.
  when: not (ansible_check_mode and item is changed)

- name: Let administrators use sudo
  ansible.builtin.template:
    src: sudoers.j2
    dest: /etc/sudoers.d/{{ accounts_admin_group }}
    owner: root
    group: root
    mode: '0440'
    validate: /usr/sbin/visudo -cf %s

- name: Remove old accounts
  ansible.builtin.user:
    name: '{{ item }}'
    state: absent
    remove: true
  loop: '{{ accounts_removed }}'
