about: What constructed expressions can see, and the options of keyed groups.
command: inventory
argv: ["-i", "hosts", "-i", "more.yml", "--list", "-e", "extra=1"]
exact_stdout: true
files:
  hosts: |
    h1.x os=deb-12 n=1 e="" marks="{'a':'','b':'x y'}" l="[1,'']" t="{{ n }}"
    h2 n=5 os=rh
    [g]
    h2
    [g:vars]
    gv=1
  more.yml: |
    plugin: constructed
    leading_separator: false
    compose: {d: n*2, dd: d*2, s: os ~ "x", o: os, tt: t, gn: group_names, sh: inventory_hostname_short, x: extra, y: filed, f: inventory_file|basename}
    groups: {big-x: d > 4, gg: gv == 1, two: "'big_x' in group_names"}
    keyed_groups:
    - {key: marks, prefix: t, trailing_separator: false}
    - {key: e, prefix: e, default_value: none}
    - {key: l, prefix: l, default_value: z}
    - {key: os, parent_group: "p-{{ n }}"}
    - {key: group_names, prefix: in}
    use_extra_vars: true
    use_vars_plugins: true
  host_vars/h2.yml: |
    filed: 1
expect:
  exit: 0
  stdout: |
    {
        "_meta": {
            "hostvars": {
                "h1.x": {
                    "d": 2,
                    "e": "",
                    "extra": "1",
                    "f": {
                        "__ansible_unsafe": "hosts"
                    },
                    "gn": [
                        {
                            "__ansible_unsafe": "ungrouped"
                        }
                    ],
                    "l": [
                        1,
                        ""
                    ],
                    "marks": {
                        "a": "",
                        "b": "x y"
                    },
                    "n": 1,
                    "o": "deb-12",
                    "os": "deb-12",
                    "s": {
                        "__ansible_unsafe": "deb-12x"
                    },
                    "sh": {
                        "__ansible_unsafe": "h1"
                    },
                    "t": "{{ n }}",
                    "tt": 1,
                    "x": "1"
                },
                "h2": {
                    "d": 10,
                    "extra": "1",
                    "f": {
                        "__ansible_unsafe": "hosts"
                    },
                    "filed": 1,
                    "gn": [
                        {
                            "__ansible_unsafe": "g"
                        },
                        {
                            "__ansible_unsafe": "ungrouped"
                        }
                    ],
                    "gv": 1,
                    "n": 5,
                    "o": "rh",
                    "os": "rh",
                    "s": {
                        "__ansible_unsafe": "rhx"
                    },
                    "sh": {
                        "__ansible_unsafe": "h2"
                    },
                    "x": "1",
                    "y": 1
                }
            },
            "profile": "inventory_legacy"
        },
        "all": {
            "children": [
                "ungrouped",
                "g",
                "t_a",
                "t_b_x_y",
                "e_none",
                "l_1",
                "l_z",
                "p_1",
                "in_ungrouped",
                "big_x",
                "gg",
                "p_5",
                "in_g"
            ]
        },
        "big_x": {
            "hosts": [
                "h2"
            ]
        },
        "deb_12": {
            "hosts": [
                "h1.x"
            ]
        },
        "e_none": {
            "hosts": [
                "h1.x"
            ]
        },
        "g": {
            "hosts": [
                "h2"
            ]
        },
        "gg": {
            "hosts": [
                "h2"
            ]
        },
        "in_g": {
            "hosts": [
                "h2"
            ]
        },
        "in_ungrouped": {
            "hosts": [
                "h1.x",
                "h2"
            ]
        },
        "l_1": {
            "hosts": [
                "h1.x"
            ]
        },
        "l_z": {
            "hosts": [
                "h1.x"
            ]
        },
        "p_1": {
            "children": [
                "deb_12"
            ]
        },
        "p_5": {
            "children": [
                "rh"
            ]
        },
        "rh": {
            "hosts": [
                "h2"
            ]
        },
        "t_a": {
            "hosts": [
                "h1.x"
            ]
        },
        "t_b_x_y": {
            "hosts": [
                "h1.x"
            ]
        }
    }
