about: The forms that a script may give a group, and unsafe text.
command: inventory
argv: ["-i", "script", "--list"]
exact_stdout: true
modes:
  script: '0755'
output_has:
  - 'Found both group and host with same name: solo'
files:
  script: |
    #!/bin/sh
    echo '{"g":{"hosts":["a","b:22"],"children":["k"],"vars":{"u":{"__ansible_unsafe":"{{ x }}"},"s":"x"}},"solo":{"v":1},"e":{},"_meta":{"hostvars":{"a":{"t":"{{ 1 }}"},"zz":{"q":1}}}}'
expect:
  exit: 0
  stdout: |
    {
        "_meta": {
            "hostvars": {
                "a": {
                    "s": "x",
                    "t": "{{ 1 }}",
                    "u": {
                        "__ansible_unsafe": "{{ x }}"
                    }
                },
                "b:22": {
                    "s": "x",
                    "u": {
                        "__ansible_unsafe": "{{ x }}"
                    }
                },
                "solo": {
                    "v": 1
                }
            },
            "profile": "inventory_legacy"
        },
        "all": {
            "children": [
                "ungrouped",
                "g",
                "solo",
                "e"
            ]
        },
        "e": {
            "hosts": [
                "e"
            ]
        },
        "g": {
            "children": [
                "k"
            ],
            "hosts": [
                "a",
                "b:22"
            ]
        },
        "solo": {
            "hosts": [
                "solo"
            ]
        }
    }
