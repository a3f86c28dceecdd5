about: Ports, IPv6, odd ranges, and the sections of all and ungrouped.
command: inventory
argv: ["-i", "hosts", "-i", "l:22,m,[::2]:3,n[1:2]", "--list"]
exact_stdout: true
files:
  hosts: |
    a_:22
    b:0
    10.0.0.[1:2]:22
    fe80::1
    [::1]:22
    x[a:C:20]
    y[:2]
    z[3:1]
    ü.example:2
    q[08:10:2]
    [all]
    ina
    [ungrouped]
    ug
    [g:hosts]
    ug
    [all:children]
    g
expect:
  exit: 0
  stdout: |
    {
        "_meta": {
            "hostvars": {
                "10.0.0.1": {
                    "ansible_port": 22
                },
                "10.0.0.2": {
                    "ansible_port": 22
                },
                "::1": {
                    "ansible_port": 22
                },
                "::2": {
                    "ansible_port": 3
                },
                "l": {
                    "ansible_port": 22
                },
                "ü.example": {
                    "ansible_port": 2
                }
            },
            "profile": "inventory_legacy"
        },
        "all": {
            "children": [
                "ungrouped",
                "g"
            ]
        },
        "g": {
            "hosts": [
                "ug"
            ]
        },
        "ungrouped": {
            "hosts": [
                "a_:22",
                "b",
                "10.0.0.1",
                "10.0.0.2",
                "fe80::1",
                "::1",
                "xa",
                "xu",
                "y0",
                "y1",
                "y2",
                "ü.example",
                "q08",
                "q10",
                "l",
                "m",
                "::2",
                "n[1:2]",
                "ina"
            ]
        }
    }
