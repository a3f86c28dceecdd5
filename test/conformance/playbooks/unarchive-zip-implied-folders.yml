about: A zip's list follows the archive's order, and leaves out the folders that it only implies.
argv: [site.yml]
lab: [throwaway]
needs: [zip, unzip]
before: |
  (cd s; zip -qD ../t.zip top/z top/deep/er/b top/a)
after: |
  find w -mindepth 1 -printf '%p %u\n' | LC_ALL=C sort >owners.log
  rm t.zip
files:
  site.yml: |
    - hosts: localhost
      gather_facts: false
      tasks:
        - unarchive: {src: t.zip, dest: w, owner: daemon, list_files: true, exclude: "{{ item }}"}
          loop: [[top/a], [], []]
          register: done
        - copy:
            dest: lists.log
            content: |
              {% for r in done.results %}
              {{ r.changed }} {{ r.files | join(' ') }}
              {% endfor %}
  s/top/a: a
  s/top/z: z
  s/top/deep/er/b: b
  w/: ''
expect:
  exit: 0
  recap:
    localhost: ok=2 changed=2
  files:
    lists.log: |
      True top/z top/deep/er/b
      True top/z top/deep/er/b top/a
      False top/z top/deep/er/b top/a
    owners.log: |
      w/top daemon
      w/top/a daemon
      w/top/deep root
      w/top/deep/er root
      w/top/deep/er/b daemon
      w/top/z daemon
    w/top/: folder
    w/top/a: a
    w/top/deep/: folder
    w/top/deep/er/: folder
    w/top/deep/er/b: b
    w/top/z: z
