about: Ignored files, renamed groups, merged mappings and another precedence.
command: inventory
argv: ["--list"]
exact_stdout: true
output_has:
  - automatically replaced
files:
  ansible.cfg: |
    [defaults]
    inventory = inv
    force_valid_group_names = always
    hash_behaviour = merge
    precedence = groups_plugins_inventory, all_plugins_inventory, groups_inventory, all_inventory
    [inventory]
    ignore_patterns = ^old
    ignore_extensions = .skip
  inv/a: |
    [a-b]
    h1 d={'h':1}
    [all:vars]
    p=all
  inv/old-hosts: |
    gone
  inv/b.skip: |
    gone
  inv/c.txt: |
    kept
  inv/group_vars/a_b.yml: |
    {p: file, r: group, d: {g: 1}}
  inv/group_vars/all.yml: |
    {r: all}
expect:
  exit: 0
  stdout: |
    {
        "_meta": {
            "hostvars": {
                "h1": {
                    "d": "{h:1}",
                    "p": "all",
                    "r": "all"
                },
                "kept": {
                    "p": "all",
                    "r": "all"
                }
            },
            "profile": "inventory_legacy"
        },
        "a_b": {
            "hosts": [
                "h1"
            ]
        },
        "all": {
            "children": [
                "ungrouped",
                "a_b"
            ]
        },
        "ungrouped": {
            "hosts": [
                "kept"
            ]
        }
    }
