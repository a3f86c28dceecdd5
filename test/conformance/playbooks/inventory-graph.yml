about: The tree of groups.
command: inventory
argv: ["-i", "inv", "--graph"]
exact_stdout: true
files:
  inv/hosts: |
    solo:2222 z=1 a="é {{ x }}"
    [web]
    w[1:2] b=2
    [web:vars]
    ansible_group_priority=5
    gv={'z':1,'a':[1.5,None]}
    [db]
    w2
    d1
    [empty]
    [site:children]
    web
    db
    empty
    [other:children]
    db
    [all:vars]
    al=1
  inv/group_vars/db.yml: |
    nested: {b: 1, a: 2, 3: x, true: y}
    u: !unsafe "{{ a }}"
    d: 2020-01-01
    gv: loses to priority
    ansible_version: hidden
  inv/host_vars/w1.yml: |
    hv: [1, two]
  group_vars/all.yml: |
    beside: 1
expect:
  exit: 0
  stdout: |
    @all:
      |--@ungrouped:
      |  |--solo
      |--@site:
      |  |--@web:
      |  |  |--w1
      |  |  |--w2
      |  |--@db:
      |  |  |--w2
      |  |  |--d1
      |  |--@empty:
      |--@other:
      |  |--@db:
      |  |  |--w2
      |  |  |--d1
