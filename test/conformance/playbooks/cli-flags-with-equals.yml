about: "A short flag takes its value after =, and ~ and $HOME are expanded in paths that no shell expanded."
argv: ["site.yml", "-i=~/hosts", "-l=web", "-e=a=1", "-e", "@$HOME/more.yml", "-t=x", "-c=local", "-f=2"]
env: {HOME: home}
after: rm -rf home/.ansible
files:
  site.yml: |
    - hosts: all
      gather_facts: false
      tasks:
      - raw: echo {{ a }} {{ b }} >> {{ inventory_hostname }}.log
        tags: x
      - fail:
  home/hosts: "h0\n[web]\nh1\n"
  home/more.yml: "b: 2"
expect:
  exit: 0
  recap:
    h1: ok=1 changed=1
  files:
    h1.log: |
      1 2
