about: "constructed and the listing see cached facts."
command: inventory
argv: [-i, hosts, -i, more.yml, --list]
env: {ANSIBLE_CACHE_PLUGIN: jsonfile, ANSIBLE_CACHE_PLUGIN_CONNECTION: cache, ANSIBLE_CACHE_PLUGIN_TIMEOUT: "0"}
exact_stdout: true
files:
  hosts: |
    h1 cores=1
    h2
  cache/s1_h1: '{"__payload__": "{\"ansible_distribution\": \"Debian\", \"cores\": 4}"}'
  more.yml: |
    plugin: constructed
    compose: {twice: cores * 2}
    keyed_groups: [{key: ansible_distribution, prefix: os}]
expect:
  exit: 0
  stdout: |
    {
        "_meta": {
            "hostvars": {
                "h1": {
                    "ansible_distribution": {
                        "__ansible_unsafe": "Debian"
                    },
                    "cores": 4,
                    "twice": 8
                }
            },
            "profile": "inventory_legacy"
        },
        "all": {
            "children": [
                "ungrouped",
                "os_Debian"
            ]
        },
        "os_Debian": {
            "hosts": [
                "h1"
            ]
        },
        "ungrouped": {
            "hosts": [
                "h2"
            ]
        }
    }
