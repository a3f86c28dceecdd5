- name: reload app
  command: "true"
