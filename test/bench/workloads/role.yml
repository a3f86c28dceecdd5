# A role of files, templates and includes, laid out as public roles are.
- hosts: all
  become: true
  roles: [app]
