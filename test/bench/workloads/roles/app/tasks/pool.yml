- template: {src: pool.conf.j2, dest: "{{ app_root }}/pools/{{ pool.name }}.conf", owner: "{{ app_owner }}", mode: "0640"}
  notify: reload app
- file: {src: "{{ app_root }}/pools/{{ pool.name }}.conf", dest: "{{ app_root }}/run/{{ pool.name }}", state: link}
