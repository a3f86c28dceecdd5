import { type Found, unavailable } from '../../engine/module/catalog.js';
import type { ModuleFile } from '../../engine/module/installed.js';
import { type Extensions, isScript } from '../../engine/plugins/extensions.js';
import { INSTALL_HINT } from '../../engine/python/ansible-core.js';
import { readLocalFile, statOf } from '../../engine/values/local-files.js';
import { withAction } from './action.js';
import { pythonModule } from './python.js';
import { scriptModule } from './script.js';

const OLD_IMPORT = '#<<INCLUDE_ANSIBLE_MODULE_COMMON>>';
const NEEDS_ANSIBLE = /^[ \t]*(from|import) +(ansible\.module_utils|ansible_collections|\.+module_utils)/m;

/** Makes a module of a file in a `library/` folder or a collection. */
export async function externalModule(file: ModuleFile, extensions: Extensions): Promise<Found> {
  const { name, path, action, groups } = file;
  const source = readLocalFile(path).toString('latin1').replace(OLD_IMPORT, 'from ansible.module_utils.basic import *');
  if (isScript(path) && !source.startsWith('#!'))
    return (await import('../../engine/plugins/scripts.js')).loadModule(path);
  if (statOf(path.replace(/(\.py)?$/, '.ps1'))) return unavailable(name, 'play does not run PowerShell modules.');
  const isPython = NEEDS_ANSIBLE.test(source);
  if (!isPython && !action) return { ...scriptModule(name, path), groups };
  const { core } = extensions.python;
  if (!core) return unavailable(name, 'it is written in Python, and needs ansible-core.', INSTALL_HINT);
  const module = {
    ...(isPython ? pythonModule(file, source, core, extensions) : scriptModule(name, path)),
    groups,
    needsPython: true,
  };
  return action ? withAction(module, action, extensions.python) : module;
}
