"""Runs one module on a host, from the folder that holds this file. Its arguments come on stdin."""
import gc

# Importing is most of a short task. It makes no garbage, and its compiled files make later tasks quick.
gc.disable()
import json, os, runpy, sys, traceback

name, folder = sys.argv.pop(), os.path.dirname(os.path.abspath(__file__))
sys.path[0], sys.dont_write_bytecode = folder, False
try:
    from ansible.module_utils import basic
    basic._ANSIBLE_ARGS, basic._ANSIBLE_PROFILE = getattr(sys.stdin, 'buffer', sys.stdin).read(), 'legacy'
    if hasattr(gc, 'freeze'):
        gc.freeze()
    gc.enable()
    runpy.run_module(name, dict(_module_fqn=name, _modlib_path=folder), '__main__', alter_sys=True)
except Exception as error:
    print('\n' + json.dumps(dict(failed=True, msg=str(error) or type(error).__name__, module_stderr=traceback.format_exc())))
    sys.exit(1)
