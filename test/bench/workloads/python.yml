# Modules that play does not have, so both contenders run the same Python on the hosts.
- hosts: all
  gather_facts: false
  become: true
  tasks:
    - { community.general.read_csv: { path: /etc/group, delimiter: ':' }, loop: '{{ range(8) | list }}' }
    - { community.general.git_config_info: { scope: system }, loop: '{{ range(8) | list }}' }
    - { community.general.python_requirements_info: {}, loop: '{{ range(4) | list }}' }
