about: "Real tmpfs and bind mounts, and their lines in fstab."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
lab: [throwaway]
before: |
  rm -rf /mnt; mkdir /mnt; printf '# note\n/swap1   none  swap  sw 0 0\n/swap3  none swap sw\n' > /etc/fstab
after: |
  (cat /etc/fstab /etc/new/fstab; ls /mnt; findmnt -rn -o TARGET,SIZE,VFS-OPTIONS | grep ^/mnt) > state.log
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      ignore_errors: true
      tasks:
      - mount: "{{ item }}"
        check_mode: true
        register: r1
        loop:
        - {path: /mnt/a, src: tmpfs, fstype: tmpfs, state: mounted}
      - mount: "{{ item }}"
        register: r2
        loop:
        - {path: /mnt/a, src: tmpfs, fstype: tmpfs, state: mounted}
        - {path: /mnt/a, src: tmpfs, fstype: tmpfs, state: mounted}
        - {path: /mnt/a, src: tmpfs, fstype: tmpfs, opts: "size=1m,noexec", state: mounted}
        - {path: /mnt/a, state: remounted}
        - {path: /mnt/b c, src: /mnt/a, fstype: none, opts: bind, boot: false, state: mounted}
        - {path: /mnt/b c, src: /mnt/a, fstype: none, opts: bind, boot: false, state: mounted}
        - {path: /mnt/b c, state: unmounted}
        - {path: /mnt/b c, state: unmounted}
        - {path: /mnt/d, src: /dev/sdz, fstype: ext4, passno: 2, state: present}
        - {path: /mnt/e, src: tmpfs, fstype: tmpfs, state: ephemeral}
        - {path: /mnt/e, src: tmpfs, fstype: tmpfs, opts: size=2m, state: ephemeral}
        - {path: /mnt/e, src: other, fstype: tmpfs, state: ephemeral}
        - {path: /mnt/f, src: tmpfs, fstype: tmpfs, state: mounted}
        - {path: /mnt/f, state: absent}
        - {path: /mnt/f, state: absent}
        - {path: none, src: /swap2, fstype: swap, opts: sw, state: present}
        - {path: none, src: /swap1, fstype: swap, state: absent_from_fstab}
        - {path: /mnt/g/h, src: x, fstype: nope, state: mounted}
        - {path: /mnt/i, src: tmpfs, fstype: tmpfs, fstab: /etc/new/fstab, state: present}
        - {path: /mnt/j, state: mounted}
      - mount_facts: {fstypes: [tmpfs, ext4], devices: [tmpfs, /dev/sdz]}
      - copy:
          dest: facts.log
          content: |
            {{ ansible_facts.mount_points['/mnt/a'] | dict2items | rejectattr('key', 'search', 'inode') | items2dict | to_json(sort_keys=true) }}
            {{ ansible_facts.mount_points['/mnt/d'] | to_json(sort_keys=true) }}
            {{ ansible_facts.aggregate_mounts }}
      - copy:
          dest: results.log
          content: |
            {% for result in r1.results + r2.results %}
            {{ result | dict2items | rejectattr('key', 'in', unlogged) | items2dict | to_json(sort_keys=true) | regex_replace('(?<=specified one.)[^}]*', '') }}
            {% endfor %}
        vars:
          unlogged: [item, ansible_loop_var, invocation, exception, warnings, deprecations, stdout_lines, stderr_lines]
expect:
  exit: 0
  recap:
    h1: ok=5 changed=4 ignored=1
  files:
    facts.log: |
      {"ansible_context": {"source": "/etc/mtab", "source_data": "tmpfs /mnt/a tmpfs rw,noexec,relatime,size=1024k 0 0"}, "block_available": 256, "block_size": 4096, "block_total": 256, "block_used": 0, "device": "tmpfs", "dump": 0, "fstype": "tmpfs", "mount": "/mnt/a", "options": "rw,noexec,relatime,size=1024k", "passno": 0, "size_available": 1048576, "size_total": 1048576, "uuid": null}
      {"ansible_context": {"source": "/etc/fstab", "source_data": "/dev/sdz /mnt/d ext4 defaults 0 2"}, "device": "/dev/sdz", "dump": 0, "fstype": "ext4", "mount": "/mnt/d", "options": "defaults", "passno": 2, "uuid": null}
      []
    results.log: |
      {"backup_file": "", "boot": "yes", "changed": true, "dump": "0", "failed": false, "fstab": "/etc/fstab", "fstype": "tmpfs", "name": "/mnt/a", "opts": "defaults", "passno": "0", "src": "tmpfs"}
      {"backup_file": "", "boot": "yes", "changed": true, "dump": "0", "failed": false, "fstab": "/etc/fstab", "fstype": "tmpfs", "name": "/mnt/a", "opts": "defaults", "passno": "0", "src": "tmpfs"}
      {"backup_file": "", "boot": "yes", "changed": false, "dump": "0", "failed": false, "fstab": "/etc/fstab", "fstype": "tmpfs", "name": "/mnt/a", "opts": "defaults", "passno": "0", "src": "tmpfs"}
      {"backup_file": "", "boot": "yes", "changed": true, "dump": "0", "failed": false, "fstab": "/etc/fstab", "fstype": "tmpfs", "name": "/mnt/a", "opts": "size=1m,noexec", "passno": "0", "src": "tmpfs"}
      {"backup_file": "", "boot": "yes", "changed": true, "dump": "0", "failed": false, "fstab": "/etc/fstab", "name": "/mnt/a", "opts": "defaults", "passno": "0"}
      {"backup_file": "", "boot": "no", "changed": true, "dump": "0", "failed": false, "fstab": "/etc/fstab", "fstype": "none", "name": "/mnt/b c", "opts": "bind,noauto", "passno": "0", "src": "/mnt/a"}
      {"backup_file": "", "boot": "no", "changed": false, "dump": "0", "failed": false, "fstab": "/etc/fstab", "fstype": "none", "name": "/mnt/b c", "opts": "bind,noauto", "passno": "0", "src": "/mnt/a"}
      {"backup_file": "", "boot": "yes", "changed": true, "dump": "0", "failed": false, "fstab": "/etc/fstab", "name": "/mnt/b c", "opts": "defaults", "passno": "0"}
      {"backup_file": "", "boot": "yes", "changed": false, "dump": "0", "failed": false, "fstab": "/etc/fstab", "name": "/mnt/b c", "opts": "defaults", "passno": "0"}
      {"backup_file": "", "boot": "yes", "changed": true, "dump": "0", "failed": false, "fstab": "/etc/fstab", "fstype": "ext4", "name": "/mnt/d", "opts": "defaults", "passno": "2", "src": "/dev/sdz"}
      {"backup_file": "", "boot": "yes", "changed": true, "dump": "0", "failed": false, "fstab": "/etc/fstab", "fstype": "tmpfs", "name": "/mnt/e", "opts": "defaults", "passno": "0", "src": "tmpfs"}
      {"backup_file": "", "boot": "yes", "changed": true, "dump": "0", "failed": false, "fstab": "/etc/fstab", "fstype": "tmpfs", "name": "/mnt/e", "opts": "size=2m", "passno": "0", "src": "tmpfs"}
      {"changed": false, "failed": true, "msg": "Ephemeral mount point is already mounted with a different source than the specified one.}
      {"backup_file": "", "boot": "yes", "changed": true, "dump": "0", "failed": false, "fstab": "/etc/fstab", "fstype": "tmpfs", "name": "/mnt/f", "opts": "defaults", "passno": "0", "src": "tmpfs"}
      {"backup_file": "", "boot": "yes", "changed": true, "dump": "0", "failed": false, "fstab": "/etc/fstab", "name": "/mnt/f", "opts": "defaults", "passno": "0"}
      {"backup_file": "", "boot": "yes", "changed": false, "dump": "0", "failed": false, "fstab": "/etc/fstab", "name": "/mnt/f", "opts": "defaults", "passno": "0"}
      {"backup_file": "", "boot": "yes", "changed": true, "dump": "0", "failed": false, "fstab": "/etc/fstab", "fstype": "swap", "name": "none", "opts": "sw", "passno": "0", "src": "/swap2"}
      {"backup_file": "", "boot": "yes", "changed": true, "dump": "0", "failed": false, "fstab": "/etc/fstab", "fstype": "swap", "name": "none", "opts": "defaults", "passno": "0", "src": "/swap1"}
      {"changed": false, "failed": true, "msg": "Error mounting /mnt/g/h: mount: /mnt/g/h: unknown filesystem type 'nope'.\n       dmesg(1) may have more information after failed mount system call.\n"}
      {"backup_file": "", "boot": "yes", "changed": true, "dump": "0", "failed": false, "fstab": "/etc/new/fstab", "fstype": "tmpfs", "name": "/mnt/i", "opts": "defaults", "passno": "0", "src": "tmpfs"}
      {"changed": false, "failed": true, "msg": "state is mounted but all of the following are missing: src, fstype"}
    state.log: |
      # note
      /swap3  none swap sw
      tmpfs /mnt/a tmpfs size=1m,noexec 0 0
      /mnt/a /mnt/b\040c none bind,noauto 0 0
      /dev/sdz /mnt/d ext4 defaults 0 2
      /swap2 none swap sw 0 0
      tmpfs /mnt/i tmpfs defaults 0 0
      a
      b c
      e
      /mnt/a 1M rw,noexec,relatime
      /mnt/e 2M rw,relatime
