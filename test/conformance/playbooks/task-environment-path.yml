about: "File modules work under a PATH that lacks /bin, while a command gets exactly that PATH; chdir follows links."
argv: ["site.yml", "-i", "hosts", "-c", "local"]
files:
  site.yml: |
    - hosts: h1
      gather_facts: false
      environment: {PATH: "/opt/app/bin:$PATH"}
      tasks:
      - file: {path: real/inner, state: directory}
      - file: {src: real/inner, dest: current, state: link}
      - copy: {content: "a\n", dest: real/a, mode: "0600"}
      - lineinfile: {path: real/a, line: b}
      - {stat: {path: real/a, get_mime: false, get_attributes: false}, register: found}
      - {find: {paths: real}, register: listed}
      - {shell: 'echo "$PATH"; pwd', args: {chdir: current}, register: seen}
      - {command: ls, register: missing, ignore_errors: true}
      - copy: {content: "{{ [found.stat.size, listed.matched, seen.stdout_lines, missing.rc] | to_json }}", dest: out}
  hosts: |
    h1
    h2
expect:
  exit: 0
  recap:
    h1: ok=9 changed=6 ignored=1
  files:
    current:
      link: real/inner
    out: '[4, 1, ["/opt/app/bin:$PATH", "$CASE/real/inner"], 2]'
    real/: folder
    real/a: |
      a
      b
    real/inner/: folder
  modes:
    real/a: '0600'
