"""Runs one module on a host, from the folder that holds this file. Its arguments come on stdin."""
import gc, os, sys

# Importing makes no garbage, and its compiled files make later tasks quick.
gc.disable()
name, folder = sys.argv.pop(), os.path.dirname(os.path.abspath(__file__))
sys.path[0], sys.dont_write_bytecode = folder, False
import play_warm as warm

address = warm.address_in(folder)
if address:
    warm.hand_over(address, name)

import json, pkgutil, runpy, traceback

try:
    from ansible.module_utils import basic
    if hasattr(gc, 'freeze'):
        gc.freeze()
    if address:
        name = warm.keep(address, name)
    gc.enable()
    basic._ANSIBLE_ARGS, basic._ANSIBLE_PROFILE = getattr(sys.stdin, 'buffer', sys.stdin).read(), 'legacy'
    runpy.run_module(name, dict(_module_fqn=name, _modlib_path=folder), '__main__', alter_sys=True)
except Exception as error:
    print('\n' + json.dumps(dict(failed=True, msg=str(error) or type(error).__name__, module_stderr=traceback.format_exc())))
    sys.exit(1)
