# Added to, and overriding, sshd_base_settings.
sshd_settings: {}
sshd_base_settings:
  PasswordAuthentication: false
  PermitRootLogin: prohibit-password
  X11Forwarding: false
  ClientAliveInterval: 300
