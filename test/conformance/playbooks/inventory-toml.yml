about: A TOML source.
command: inventory
argv: ["-i", "hosts.toml", "--list"]
exact_stdout: true
files:
  hosts.toml: |
    [all.vars]
    a=1.0
    [web]
    children=["k"]
    vars={p=80}
    [web.hosts]
    h1={}
    "h[2:3]"={x="{{ y }}"}
expect:
  exit: 0
  stdout: |
    {
        "_meta": {
            "hostvars": {
                "h1": {
                    "a": 1.0,
                    "p": 80
                },
                "h2": {
                    "a": 1.0,
                    "p": 80,
                    "x": "{{ y }}"
                },
                "h3": {
                    "a": 1.0,
                    "p": 80,
                    "x": "{{ y }}"
                }
            },
            "profile": "inventory_legacy"
        },
        "all": {
            "children": [
                "ungrouped",
                "web"
            ]
        },
        "web": {
            "children": [
                "k"
            ],
            "hosts": [
                "h1",
                "h2",
                "h3"
            ]
        }
    }
