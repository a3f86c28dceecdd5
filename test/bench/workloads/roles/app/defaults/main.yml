app_root: "/srv/bench/{{ inventory_hostname }}/app"
app_pools:
  - {name: web, size: 8}
  - {name: jobs, size: 2}
  - {name: mail, size: 1}
app_limits: {nofile: 65536, nproc: 4096}
