- file: {path: "{{ app_root }}/{{ item }}", state: directory, owner: "{{ app_owner }}", mode: "0750"}
  loop: ["", pools, run]
- copy: {src: motd, dest: "{{ app_root }}/motd", mode: "0644"}
- stat: {path: "{{ app_root }}/disabled"}
  register: app_disabled
- fail: {msg: The application is disabled.}
  when: app_disabled.stat.exists
