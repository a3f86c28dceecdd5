import { spawnSync } from 'node:child_process';
import { readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Settings } from '../config/settings.js';
import { findProgram, isExecutable } from '../values/local-files.js';

/** The ansible-core that the user has installed. */
export interface AnsibleCore {
  readonly python: string;
  /** The folder of the `ansible` package. */
  readonly folder: string;
  readonly version: string;
  /** Python's `sys.path`, on which the `ansible` package keeps its collections. */
  readonly searchPath: readonly string[];
}

export const INSTALL_HINT =
  "Install it on this machine with 'pip install ansible-core', or set PLAY_PYTHON to a Python that has it.";

const PROBE = `import sys
sys.path = [folder for folder in sys.path if folder]
import ansible.release as release
print("\\n".join([release.__file__, release.__version__] + sys.path))`;

function locate(program: string): string | undefined {
  if (program.includes('/')) return isExecutable(program) ? program : undefined;
  return findProgram(program);
}

/** pip writes a shell wrapper where a path is too long for `#!`, and that lies beside its Python. */
function pythonOfScript(script: string): string | undefined {
  const [, named = ''] = /^#! *(?:\S*env +)?(\S+)/.exec(readFileSync(script, 'latin1')) ?? [];
  return locate(basename(named).startsWith('python') ? named : join(dirname(realpathSync(script)), 'python3'));
}

/** The Pythons that may have ansible-core, likeliest first. It starts none of them. */
export function pythonCandidates({ controllerPython }: Pick<Settings, 'controllerPython'>): string[] {
  const script = controllerPython ? undefined : (locate('ansible-playbook') ?? locate('ansible'));
  const found = [script && pythonOfScript(script), locate(controllerPython || 'python3')];
  return [...new Set(found.filter((path) => path !== undefined))];
}

export function findAnsibleCore(settings: Settings): AnsibleCore | undefined {
  for (const python of pythonCandidates(settings)) {
    const { status, stdout } = spawnSync(python, ['-c', PROBE], {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    if (status !== 0) continue;
    const [release, version, ...searchPath] = stdout.trimEnd().split('\n');
    return { python, folder: dirname(release!), version: version!, searchPath };
  }
  return undefined;
}
