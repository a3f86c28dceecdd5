about: "YAML whose first key has a space or an anchor is YAML, and TOML's dates are dates."
command: inventory
argv: ["-i", "inventory", "--list"]
exact_stdout: true
files:
  inventory/a.yml: "web servers:\n  hosts: {a: }\n"
  inventory/b.yml: "&name db:\n  hosts: {b: }\n"
  inventory/c: ";note: INI\nc # and: this\n"
  inventory/d.toml: |
    [dated.hosts.d]
    day = 2020-01-02
    moment = 2020-01-02T10:00:00Z
    local = 2020-01-02T10:00:00.5
    time = 10:00:00
expect:
  exit: 0
  stdout: |
    {
        "_meta": {
            "hostvars": {
                "d": {
                    "day": "2020-01-02",
                    "local": "2020-01-02T10:00:00.500000",
                    "moment": "2020-01-02T10:00:00+00:00",
                    "time": "10:00:00"
                }
            },
            "profile": "inventory_legacy"
        },
        "all": {
            "children": [
                "ungrouped",
                "web servers",
                "db",
                "dated"
            ]
        },
        "dated": {
            "hosts": [
                "d"
            ]
        },
        "db": {
            "hosts": [
                "b"
            ]
        },
        "ungrouped": {
            "hosts": [
                "c"
            ]
        },
        "web servers": {
            "hosts": [
                "a"
            ]
        }
    }
