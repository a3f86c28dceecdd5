import { type Host, sourceText, type Task, TaskFailure } from './index.js';
import { resolve } from '../template/index.js';

/**
 * Shell text that makes a private folder, `$scratch`, under "$1" and shifts that away. The system's folder is only
 * for users with no home, since it often forbids running programs, and for a "$1" that belongs to someone else, who
 * could swap what is in it.
 */
const MAKE_SCRATCH = `scratch=$({
  [ -d "$1" ] || (umask 077; mkdir -p "$1")
  [ -O "$1" ] || [ -n "$(find "$1/." -prune -user 0)" ] && mktemp -d "$1/play.XXXXXX"
} 2>/dev/null) || scratch=$(mktemp -d "\${TMPDIR:-/tmp}/play.XXXXXX") || exit
shift`;

/** The same, for a script at whose end the folder goes. */
export const IN_SCRATCH = `${MAKE_SCRATCH}\ntrap 'rm -rf "$scratch"' EXIT; trap 'exit 143' HUP INT TERM`;

/** The text of a variable such as `ansible_remote_tmp`, if it is set. */
export async function hostVariable({ hostTemplates: templates }: Task, name: string): Promise<string | undefined> {
  return sourceText(await resolve(templates.scope.get(name) ?? null, templates));
}

/** The shell that reads the project's command lines. */
export async function hostShell(task: Task): Promise<string> {
  return (await hostVariable(task, 'ansible_shell_executable')) || '/bin/sh';
}

/** The host's Python, unless it is left to be discovered. */
export async function chosenPython(task: Task): Promise<string | undefined> {
  const chosen =
    (await hostVariable(task, 'ansible_python_interpreter')) ?? task.templates.services.settings.interpreterPython;
  return /^auto(_legacy)?(_silent)?$/.test(chosen) ? undefined : chosen;
}

/** A folder that a variable names, or else a setting. */
export async function hostFolder(host: Host, task: Task, variable: string, setting: string): Promise<string> {
  return host.expandPath((await hostVariable(task, variable)) ?? setting);
}

export function scratchRoot(host: Host, task: Task): Promise<string> {
  return hostFolder(host, task, 'ansible_remote_tmp', task.templates.services.settings.remoteTmp);
}

/** Makes a private folder on the host, which the caller removes. */
export async function makeScratch(host: Host, root: string): Promise<string> {
  const { rc, stdout, stderr } = await host.run({ script: `${MAKE_SCRATCH}\nprintf %s "$scratch"`, args: [root] });
  if (rc !== 0) throw new TaskFailure(`Could not make a temporary folder: ${stderr.trim()}`);
  return stdout;
}

/** A private folder on the host, whose making and removal can each share a round trip with other requests. */
export interface Scratch {
  /** Makes it, the first time. */
  folder(): Promise<string>;
  /** Removes it after the requests that have been made so far. */
  remove(): Promise<void>;
}

/** Offers `work` a private folder on the host, and sees that it is removed. */
export async function offeringScratch<T>(host: Host, root: string, work: (scratch: Scratch) => Promise<T>): Promise<T> {
  let making: Promise<string> | undefined;
  let removing: Promise<void> | undefined;
  const remove = async (): Promise<void> => {
    const folder = await making?.catch(() => undefined);
    if (folder) await host.cleanUp(['rm', '-rf', folder]);
  };
  const scratch = { folder: () => (making ??= makeScratch(host, root)), remove: () => (removing ??= remove()) };
  try {
    return await work(scratch);
  } finally {
    await scratch.remove();
  }
}

/** Lends `work` a private folder on the host. */
export function withScratch<T>(host: Host, root: string, work: (folder: string) => Promise<T>): Promise<T> {
  return offeringScratch(host, root, async (scratch) => work(await scratch.folder()));
}
