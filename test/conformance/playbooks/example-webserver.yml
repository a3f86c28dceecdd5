about: "playbooks/webserver over SSH and sudo, under systemd. The recap is that of the second run."
argv: ["/run/example/site.yml", "-i", "/run/hosts"]
lab: [throwaway, with-systemd, with-fleet]
needs: [sshd, nginx, sudo]
before: |
  cp -r "$LAB/../../playbooks/webserver" /run/example
  { "$FLEET/hosts" 1; printf '[web:children]\nfleet\n'; } > /run/hosts
  useradd --create-home intern
  systemctl disable --quiet nginx ssh
  "$@" | grep -E '^(TASK|RUNNING|ok|changed|skipping|fatal|failed|h0)' | sed 's/ \**$//' > first-run.log
after: |
  made=$(find /home/{ops,webteam}/.ssh /etc/sudoers.d/admins /etc/ssh/sshd_config.d/10-settings.conf /srv/www \
    /etc/nginx/conf.d/*.org.conf /etc/nginx/sites-enabled /etc/systemd/system/nginx.service.d | sort)
  for path in $made; do stat -c '== %n %U:%G %a' "$path"; [ -d "$path" ] || cat "$path"; done > files.log
  { getent passwd ops webteam intern; id -nG ops; systemctl is-active nginx ssh; systemctl is-enabled nginx ssh
    systemctl show nginx -p LimitNOFILE; } > state.log
expect:
  exit: 0
  recap:
    h0: ok=25
  files:
    files.log: |
      == /etc/nginx/conf.d/status.example.org.conf root:root 644
      #
      # Ansible managed
      #
      server {
          listen 8080;
          server_name status.example.org;
          root /srv/www/status.example.org;
          allow 127.0.0.1;
          allow 10.0.0.0/8;
          deny all;
      }
      == /etc/nginx/conf.d/www.example.org.conf root:root 644
      #
      # Ansible managed
      #
      server {
          listen 80;
          server_name www.example.org example.org;
          root /srv/www/www.example.org;
      }
      == /etc/nginx/sites-enabled root:root 755
      == /etc/ssh/sshd_config.d/10-settings.conf root:root 600
      #
      # Ansible managed
      #
      ClientAliveInterval 300
      MaxAuthTries 4
      PasswordAuthentication no
      PermitRootLogin prohibit-password
      X11Forwarding no
      == /etc/sudoers.d/admins root:root 440
      #
      # Ansible managed
      #
      %admins ALL=(ALL:ALL) NOPASSWD: ALL
      == /etc/systemd/system/nginx.service.d root:root 755
      == /etc/systemd/system/nginx.service.d/limits.conf root:root 644
      [Service]
      LimitNOFILE=8192
      == /home/ops/.ssh ops:ops 700
      == /home/ops/.ssh/authorized_keys ops:ops 600
      ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIKRinbaL3KWD22rOExZAWmrJHvchzhRQSaFcgL6UR0x9 ops@example.org
      == /home/webteam/.ssh webteam:webteam 700
      == /home/webteam/.ssh/authorized_keys webteam:webteam 600
      ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIExg/nQqLan7vCg1BzDjEKvNOH5NG+Dop0MXDx2TebaU webteam@example.org
      == /srv/www webteam:www-data 2755
      == /srv/www/status.example.org root:www-data 2755
      == /srv/www/status.example.org/index.html root:www-data 644
      <h1>status.example.org</h1>
      == /srv/www/www.example.org webteam:www-data 2755
      == /srv/www/www.example.org/index.html webteam:www-data 644
      <h1>www.example.org</h1>
    first-run.log: |
      TASK [Gathering Facts]
      ok: [h0]
      TASK [Check the operating system]
      ok: [h0]
      TASK [accounts : Install sudo]
      ok: [h0]
      TASK [accounts : Create the administrators' group]
      changed: [h0]
      TASK [accounts : Create the accounts]
      changed: [h0] => (item=ops)
      changed: [h0] => (item=webteam)
      TASK [accounts : Authorize their keys, and no others]
      changed: [h0] => (item=ops)
      changed: [h0] => (item=webteam)
      TASK [accounts : Let administrators use sudo]
      changed: [h0]
      TASK [accounts : Remove old accounts]
      changed: [h0] => (item=intern)
      TASK [sshd : Start sshd]
      changed: [h0]
      TASK [sshd : Read settings from sshd_config.d]
      ok: [h0]
      TASK [sshd : Write the settings]
      changed: [h0]
      TASK [nginx : Install nginx]
      ok: [h0]
      TASK [nginx : Create the folder for unit settings]
      changed: [h0]
      TASK [nginx : Raise the limit on open files]
      changed: [h0]
      TASK [nginx : Turn off the default site]
      changed: [h0]
      TASK [nginx : Set up each site]
      TASK [nginx : Create the folder of www.example.org]
      changed: [h0]
      TASK [nginx : Add a first page to www.example.org]
      changed: [h0]
      TASK [nginx : Configure www.example.org]
      changed: [h0]
      TASK [nginx : Create the folder of status.example.org]
      changed: [h0]
      TASK [nginx : Add a first page to status.example.org]
      changed: [h0]
      TASK [nginx : Configure status.example.org]
      changed: [h0]
      TASK [nginx : Start nginx]
      changed: [h0]
      RUNNING HANDLER [sshd : Reload sshd]
      changed: [h0]
      RUNNING HANDLER [nginx : Check the nginx configuration]
      ok: [h0]
      RUNNING HANDLER [nginx : Restart the nginx service]
      changed: [h0]
      RUNNING HANDLER [nginx : Reload the nginx service]
      changed: [h0]
      TASK [Check that each site answers]
      ok: [h0] => (item=www.example.org)
      ok: [h0] => (item=status.example.org)
      h0                         : ok=29   changed=20   unreachable=0    failed=0    skipped=0    rescued=0    ignored=0  
    state.log: |
      ops:x:2001:2001:Operations:/home/ops:/bin/bash
      webteam:x:2002:2002:Web team:/home/webteam:/bin/bash
      ops admins
      active
      active
      enabled
      enabled
      LimitNOFILE=8192
