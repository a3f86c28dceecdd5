about: Which INI values are Python literals.
command: inventory
argv: ["-i", "hosts", "--list"]
exact_stdout: true
files:
  hosts: |
    h a=[true] b=(1,2) d=1e3 e=0x10 f=-1 g=1_000 i=1,2 j=... k=1j l=+1 m=" 1" n="1 " o=00 p=1.2.3 qq=.5 r={{x}} s="'a' 'b'" t={"a":1} u=Truex v=1+2 w='{"a":true}'
    [g]
    h
    [g:vars]
    x="a" # c
    y=1 # c
    z={"a": null}
expect:
  exit: 0
  stdout: |
    {
        "_meta": {
            "hostvars": {
                "h": {
                    "a": "[true]",
                    "b": [
                        1,
                        2
                    ],
                    "d": 1000.0,
                    "e": 16,
                    "f": -1,
                    "g": 1000,
                    "i": [
                        1,
                        2
                    ],
                    "j": "...",
                    "k": "1j",
                    "l": 1,
                    "m": 1,
                    "n": 1,
                    "o": 0,
                    "p": "1.2.3",
                    "qq": 0.5,
                    "r": "{{x}}",
                    "s": "ab",
                    "t": "{a:1}",
                    "u": "Truex",
                    "v": "1+2",
                    "w": "{\"a\":true}",
                    "x": "a",
                    "y": 1,
                    "z": "{\"a\": null}"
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
                "h"
            ]
        }
    }
