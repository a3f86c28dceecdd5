about: Every group and host as JSON, with merged variables.
command: inventory
argv: ["-i", "inv", "--list"]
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
    {
        "_meta": {
            "hostvars": {
                "d1": {
                    "al": 1,
                    "beside": 1,
                    "d": "2020-01-01",
                    "gv": "loses to priority",
                    "nested": {
                        "3": "x",
                        "a": 2,
                        "b": 1,
                        "true": "y"
                    },
                    "u": {
                        "__ansible_unsafe": "{{ a }}"
                    }
                },
                "solo": {
                    "a": "é {{ x }}",
                    "al": 1,
                    "ansible_port": 2222,
                    "beside": 1,
                    "z": 1
                },
                "w1": {
                    "al": 1,
                    "b": 2,
                    "beside": 1,
                    "gv": {
                        "a": [
                            1.5,
                            null
                        ],
                        "z": 1
                    },
                    "hv": [
                        1,
                        "two"
                    ]
                },
                "w2": {
                    "al": 1,
                    "b": 2,
                    "beside": 1,
                    "d": "2020-01-01",
                    "gv": "loses to priority",
                    "nested": {
                        "3": "x",
                        "a": 2,
                        "b": 1,
                        "true": "y"
                    },
                    "u": {
                        "__ansible_unsafe": "{{ a }}"
                    }
                }
            },
            "profile": "inventory_legacy"
        },
        "all": {
            "children": [
                "ungrouped",
                "site",
                "other"
            ]
        },
        "db": {
            "hosts": [
                "w2",
                "d1"
            ]
        },
        "other": {
            "children": [
                "db"
            ]
        },
        "site": {
            "children": [
                "web",
                "db",
                "empty"
            ]
        },
        "ungrouped": {
            "hosts": [
                "solo"
            ]
        },
        "web": {
            "hosts": [
                "w1",
                "w2"
            ]
        }
    }
