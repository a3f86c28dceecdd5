import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { PlayError } from '../values/errors.js';
import { findProgram } from '../values/local-files.js';

/** Programs that come together, and how to get them. */
export interface Toolset<Name extends string> {
  /** Its folder in the cache. */
  readonly name: string;
  readonly programs: readonly Name[];
  readonly condaPackages: readonly string[];
  /** Where to look besides PATH. */
  readonly folders: readonly string[];
  /** How to get it without conda, as the end of a sentence. */
  readonly otherwise: string;
}

const INSTALLERS = ['micromamba', 'mamba', 'conda'];

function cacheFolder(): string {
  return resolve(process.env['XDG_CACHE_HOME'] || join(homedir(), '.cache'), 'play', 'lab');
}

async function install(installer: string, prefix: string, packages: readonly string[]): Promise<boolean> {
  rmSync(prefix, { recursive: true, force: true });
  const root = join(cacheFolder(), 'conda');
  const env = {
    ...process.env,
    MAMBA_ROOT_PREFIX: root,
    CONDA_PKGS_DIRS: join(root, 'pkgs'),
    CONDA_REGISTER_ENVS: 'false',
  };
  const args = ['create', '--yes', '--prefix', prefix, '--override-channels', '--channel', 'conda-forge', ...packages];
  const [code] = await once(spawn(installer, args, { env, stdio: ['ignore', 2, 2] }), 'exit');
  return code === 0;
}

function markOf({ name }: Toolset<string>): string {
  return join(cacheFolder(), name, '.installed');
}

/** Whether a toolset is there without installing anything. */
export function hasPrograms(toolset: Toolset<string>): boolean {
  return existsSync(markOf(toolset)) || toolset.programs.every((name) => findProgram(name, toolset.folders));
}

/** The folder of a toolset's programs in the cache, into which they are installed the first time. */
async function installed(toolset: Toolset<string>, missing: string[], note: (text: string) => void): Promise<string> {
  const prefix = join(cacheFolder(), toolset.name);
  const finished = markOf(toolset);
  if (existsSync(finished)) return join(prefix, 'bin');
  const installer = INSTALLERS.map((name) => findProgram(name)).find(Boolean);
  const packages = toolset.condaPackages.join(', ');
  if (!installer) {
    throw new PlayError(`The lab needs ${missing.join(', ')}, which could not be found.`, {
      hint: `Install micromamba, mamba or conda, and play fetches ${packages} from conda-forge. Or ${toolset.otherwise}.`,
    });
  }
  note(`Installing ${packages} from conda-forge into ${prefix}. This happens once.`);
  if (!(await install(installer, prefix, toolset.condaPackages))) {
    throw new PlayError(`${installer} could not install ${packages}.`, { hint: `Try again, or ${toolset.otherwise}.` });
  }
  writeFileSync(finished, '');
  return join(prefix, 'bin');
}

/** The path of each of a toolset's programs: the machine's own if it has them all, and otherwise the cache's. */
export async function findPrograms<Name extends string>(
  toolset: Toolset<Name>,
  note: (text: string) => void,
): Promise<Record<Name, string>> {
  const missing = toolset.programs.filter((program) => !findProgram(program, toolset.folders));
  const cached = missing.length > 0 ? await installed(toolset, missing, note) : undefined;
  const paths = toolset.programs.map((program) => [
    program,
    cached ? join(cached, program) : findProgram(program, toolset.folders),
  ]);
  return Object.fromEntries(paths) as Record<Name, string>;
}
