about: "async with and without polling, and its time limit."
argv: ["site.yml", "-i", "h1,", "-c", "local"]
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - {shell: echo a, async: 20, poll: 1, register: a}
      - {shell: sleep 0.3; echo b, async: 20, poll: 0, register: b}
      - {async_status: {jid: "{{ b.ansible_job_id }}"}, register: c, until: c is finished, retries: 50, delay: 0.2}
      - {command: sleep 20, async: 1, poll: 1, register: d, ignore_errors: true}
      - {shell: exit 3, async: 20, poll: 1, register: e, ignore_errors: true}
      - {file: {path: made, state: touch}, async: 20, poll: 1, register: f}
      - raw: printf '%s\n' {{ [a.stdout, a is finished, a.changed, b is started, b is finished, b.changed, c.stdout, d.failed, d.msg, e.rc, e.failed, f.changed] | to_json | quote }} >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=7 changed=6 ignored=2
  files:
    h1.log: |
      ["a", true, true, true, false, true, "b", true, "async task did not complete within the requested time - 1s", 3, true, true]
    made: ''
