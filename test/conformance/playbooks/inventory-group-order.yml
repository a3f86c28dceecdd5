about: Depth outranks priority, priority outranks name, and a later source outranks an earlier one.
command: inventory
argv: ["-i", "a/hosts", "-i", "b/hosts", "--host", "h"]
exact_stdout: true
files:
  a/hosts: |
    [z]
    h
    [y]
    h
    [x]
    h
    [deep]
    h
    [top:children]
    deep
    [x:vars]
    ansible_group_priority=9
    priority=x
    depth=x
    [y:vars]
    named=y
    [z:vars]
    named=z
    priority=z
    [deep:vars]
    depth=deep
  a/group_vars/deep.yml: |
    source: a
  b/hosts: |
    h later=1
  b/group_vars/top.yml: |
    source: b
expect:
  exit: 0
  stdout: |
    {
        "depth": "deep",
        "later": 1,
        "named": "z",
        "priority": "x",
        "source": "b"
    }
