about: "untagged, all with never, and facts under --tags."
argv: ["site.yml", "-i", "h1,", "-c", "local", "--tags", "untagged,never", "--skip-tags", "always"]
files:
  site.yml: |
    - hosts: all
      gather_subset: ['!all', '!min']
      tasks:
      - raw: echo "untagged" >> {{ inventory_hostname }}.log
      - raw: echo "never" >> {{ inventory_hostname }}.log
        tags: never
      - raw: echo "always" >> {{ inventory_hostname }}.log
        tags: always
      - raw: echo "other" >> {{ inventory_hostname }}.log
        tags: other
      - {meta: flush_handlers, tags: other}
      - raw: echo "last" >> {{ inventory_hostname }}.log
      handlers:
      - name: h
        raw: echo "handler" >> {{ inventory_hostname }}.log
expect:
  exit: 0
  recap:
    h1: ok=3 changed=3
  files:
    h1.log: |
      untagged
      never
      last
