about: Empty and non-text content, an archive at a URL, links that lead nowhere, symbolic modes, and a tree copied twice.
argv: [site.yml]
lab: [throwaway]
needs: [busybox]
before: |
  mkdir -p /srv/www files/tree; tar -czf /srv/www/a.tgz site.yml; busybox httpd -p 127.0.0.1:8080 -h /srv/www
  for i in $(seq 10); do echo $i >files/tree/$i; done; chmod 700 files/tree/1
after: rm -r files out/site.yml
files:
  out/dead: {link: end}
  out/modes: x
  site.yml: |
    - hosts: localhost
      gather_facts: false
      tasks:
        - copy: {content: "", dest: out/empty}
        - copy: {content: "{{ 1 + 1 }}", dest: out/number}
        - copy: {content: [a, {b: null}], dest: out/list}
        - lineinfile: {path: out/dead, line: x, create: true}
        - {unarchive: {src: "http://127.0.0.1:8080/a.tgz", dest: out, remote_src: true}, loop: [1, 2], register: fetched}
        - {copy: {src: tree, dest: out, mode: preserve}, loop: [1, 2], register: copied}
        - file: {path: out/modes, mode: "{{ item }}"}
          loop: [a=, u+rwx, g=u-w, o+X, ug+s, "+t", "=r", "a-r,u+rw", "0o640", "1777", 420]
          register: modes
        - copy:
            dest: log
            content: |
              {{ (fetched.results + copied.results) | map(attribute='changed') | join(' ') }}
              {{ modes.results | map(attribute='mode') | join(' ') }}
expect:
  exit: 0
  recap:
    localhost: ok=8 changed=8
  files:
    log: |
      True False True False
      0000 0700 0750 0751 06751 07751 0444 0600 0640 01777 0644
    out/empty: ''
    out/end: |
      x
    out/list: '["a", {"b": null}]'
    out/number: '2'
    out/tree/: folder
    out/tree/1: |
      1
    out/tree/10: |
      10
    out/tree/2: |
      2
    out/tree/3: |
      3
    out/tree/4: |
      4
    out/tree/5: |
      5
    out/tree/6: |
      6
    out/tree/7: |
      7
    out/tree/8: |
      8
    out/tree/9: |
      9
  modes:
    out/tree/1: '0700'
