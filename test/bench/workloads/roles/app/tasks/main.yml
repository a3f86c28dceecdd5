- include_vars: "{{ item }}"
  with_first_found: ["{{ ansible_facts.distribution }}.yml", "{{ ansible_facts.os_family }}.yml"]
- import_tasks: layout.yml
- include_tasks: pool.yml
  loop: "{{ app_pools }}"
  loop_control: {loop_var: pool}
- lineinfile:
    path: "{{ app_root }}/limits.conf"
    regexp: "^{{ item.key }} "
    line: "{{ item.key }} {{ item.value }}"
    create: true
    mode: "0644"
  with_dict: "{{ app_limits }}"
- replace: {path: "{{ app_root }}/limits.conf", regexp: "^core .*", replace: "core 0"}
