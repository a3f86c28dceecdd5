about: "In a check, an async task reports what it would do and changes nothing."
argv: ["site.yml", "-i", "hosts", "-c", "local", "--check"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      tasks:
      - {command: touch a, async: 9, poll: 1, register: polled}
      - {file: {path: b, state: directory}, async: 9, poll: 1, register: made}
      - {command: touch c, async: 9, poll: 0, register: started}
      - {async_status: {jid: "{{ started.ansible_job_id }}"}, register: job, until: job.finished, retries: 20, delay: 1}
      - block:
        - raw: printf '%s\n' {{ ([polled.skipped, polled.finished, made.changed, started.changed, job.skipped, job.msg]) | to_json(sort_keys=true) | quote }} >> {{ inventory_hostname }}.log
        check_mode: false
  hosts: |
    h1
    h2
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3 skipped=2
  files:
    h1.log: |
      [true, true, true, true, true, "Command would have run if not in check mode"]
