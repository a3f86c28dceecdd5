about: "[DEFAULT], empty numbers in the environment, a log that cannot be written and a cache with no folder."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
env: {ANSIBLE_FORKS: "", ANSIBLE_VERBOSITY: "", ANSIBLE_CONFIG: ansible.cfg}
output_has: ["is not writeable"]
files:
  ansible.cfg: |
    [DEFAULT]
    timeout = 7
    poll_interval = 8
    [defaults]
    poll_interval = 9
    log_path = no/such/folder.log
    fact_caching = jsonfile
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo {{ lookup('config', 'DEFAULT_TIMEOUT', 'DEFAULT_POLL_INTERVAL') }} {{ inventory_dir }} > out
expect:
  exit: 0
  recap:
    h1: ok=1 changed=1
  files:
    out: |
      [7, 9] None
