import { PlayError } from '../values/errors.js';
import { list, type Setting } from './kinds.js';
import type { Settings } from './settings.js';
import { TABLE } from './table.js';

interface Restriction {
  readonly setting: Setting<readonly string[] | undefined>;
  /** The values that play can honour. */
  readonly allowed: RegExp;
  readonly instead: string;
}

const OFF = /^(n|no|off|0|false|f)$/i;

function only(allowed: RegExp, ini: string, env: string, instead: string): Restriction {
  return { setting: list(ini, undefined, '', { ini, env }), allowed, instead };
}

/** Settings that would change what a run does, and that play honours in part or not at all. */
// prettier-ignore
export const RESTRICTIONS: readonly Restriction[] = [
  only(/^(ansible\.builtin\.)?(memory|jsonfile)$/, 'fact_caching', 'ANSIBLE_CACHE_PLUGIN', 'Use `memory` or `jsonfile`.'),
  only(/^(smart|(ansible\.(builtin|legacy)\.)?setup)$/, 'facts_modules', 'ANSIBLE_FACTS_MODULES', 'Call other fact modules as tasks.'),
  only(/^(ansible\.builtin\.)?host_group_vars$/, 'vars_plugins_enabled', 'ANSIBLE_VARS_ENABLED', 'Keep variables in `group_vars` and `host_vars`.'),
  only(/^jinja2\.ext\.(do|loopcontrols)$/, 'jinja2_extensions', 'ANSIBLE_JINJA2_EXTENSIONS', 'Use only `do` and `loopcontrols`.'),
  only(/^top$/, 'playbook_vars_root', 'ANSIBLE_PLAYBOOK_VARS_ROOT', 'Keep `group_vars` beside the playbook or the inventory.'),
  only(OFF, 'enable_task_debugger', 'ANSIBLE_ENABLE_TASK_DEBUGGER', 'Use `--start-at-task` and `-v`.'),
  only(/^none$/, 'connection.ssh_agent', 'ANSIBLE_SSH_AGENT', 'Start an agent yourself, and set `SSH_AUTH_SOCK`.'),
  only(/^$/, 'ssh_connection.pkcs11_provider', 'ANSIBLE_PKCS11_PROVIDER', 'Load the token into your SSH agent.'),
  only(/^$/, 'sudo_become_plugin.chdir', 'ANSIBLE_SUDO_CHDIR', "Use the task's own `chdir`."),
  only(/^$/, 'plugin_filters_cfg', '', 'Remove the setting.'),
  { setting: TABLE.Variables.precedence, allowed: /^(all|groups)_(inventory|plugins_inventory|plugins_play)$/, instead: 'Use only the names in its default.' },
];

/** Stops at a setting that play would otherwise ignore to the run's harm. */
export function refuseUnsupported(settings: Settings): void {
  for (const { setting, allowed, instead } of RESTRICTIONS) {
    const given = settings.given(setting);
    const refused = given?.value?.find((item) => !allowed.test(item));
    if (given && refused !== undefined) {
      const details = { position: given.position, hint: instead };
      throw new PlayError(`play cannot honour the setting ${given.spelling} = ${refused}.`, details);
    }
  }
}
