about: Lone names, empty sections, unknown keys, and JSON with no extension.
command: inventory
argv: ["-i", "odd.yml", "-i", "json", "--list"]
exact_stdout: true
output_has:
  - Skipping unexpected key (host) in group (web)
  - Skipping 'bad'
files:
  odd.yml: |
    web:
      hosts: solo
      host: {x: }
      vars:
      children: kid
    bad: 3
    all:
      hosts:
        r[1:2]:22: {l: [1]}
        top:
      children:
        web:
  json: |
    {"j": {"hosts": {"j1": {"n": 1e3}}, "vars": {"v": null}}}
expect:
  exit: 0
  stdout: |
    {
        "_meta": {
            "hostvars": {
                "j1": {
                    "n": 1000.0,
                    "v": null
                },
                "r1": {
                    "ansible_port": 22,
                    "l": [
                        1
                    ]
                },
                "r2": {
                    "ansible_port": 22,
                    "l": [
                        1
                    ]
                }
            },
            "profile": "inventory_legacy"
        },
        "all": {
            "children": [
                "ungrouped",
                "web",
                "j"
            ]
        },
        "j": {
            "hosts": [
                "j1"
            ]
        },
        "ungrouped": {
            "hosts": [
                "r1",
                "r2",
                "top"
            ]
        },
        "web": {
            "children": [
                "kid"
            ],
            "hosts": [
                "solo"
            ]
        }
    }
