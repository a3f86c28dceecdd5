about: Groups that contain each other.
command: inventory
argv: ["-i", "hosts", "--list"]
exact_stdout: true
output_has:
  - recursive dependency loop
  - No inventory was parsed
files:
  hosts: |
    [a:children]
    b
    [b:children]
    a
    [a]
    h
expect:
  exit: 0
  stdout: |
    {
        "_meta": {
            "hostvars": {},
            "profile": "inventory_legacy"
        },
        "all": {
            "children": [
                "ungrouped"
            ]
        }
    }
