# Each has a name, and may have aliases, port, owner and allow.
nginx_sites: []
nginx_root: /srv/www
nginx_open_files: 8192
