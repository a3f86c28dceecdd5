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
      - {shell: 'echo "$PATH"', async: 20, poll: 1, environment: {PATH: "/usr/bin:/bin"}, register: later}
      - {script: path.sh, environment: {PATH: "/usr/bin:/bin"}, register: scripted}
      - copy: {content: "{{ [later.stdout, scripted.stdout] | to_json }}", dest: paths}
      - copy: {content: "{{ [found.stat.size, listed.matched, seen.stdout_lines, missing.rc] | to_json }}", dest: out}
  path.sh: |
    #!/bin/sh
    printf %s "$PATH$PLAY_PATH"
  hosts: |
    h1
    h2
expect:
  exit: 0
  recap:
    h1: ok=12 changed=9 ignored=1
  files:
    current:
      link: real/inner
    out: '[4, 1, ["/opt/app/bin:$PATH", "$CASE/real/inner"], 2]'
    paths: '["/usr/bin:/bin", "/usr/bin:/bin"]'
    real/: folder
    real/a: |
      a
      b
    real/inner/: folder
  modes:
    real/a: '0600'
