import { deflateSync } from 'node:zlib';
import { type Host, type Task, TaskFailure } from '../../engine/module/index.js';
import type { Payload } from '../../engine/python/payload.js';
import { splitWords } from '../../engine/values/words.js';
import { chosenPython, makeScratch, scratchRoot } from '../../engine/module/scratch.js';

/** In Ansible's order. */
const USUAL_PYTHONS = [
  'python3.14',
  'python3.13',
  'python3.12',
  'python3.11',
  'python3.10',
  'python3.9',
  '/usr/bin/python3',
  'python3',
];
const DISCOVER =
  'for name; do command -v "$name" >/dev/null && "$name" -V >/dev/null 2>&1 && command -v "$name" && break; done';

/** Each file appears whole, since another task may be importing from the folder. */
const UNPACK = `import sys
del sys.path[0]
import json, os, zlib
for name, text in json.loads(zlib.decompress(getattr(sys.stdin, "buffer", sys.stdin).read()).decode("utf-8")):
    path = os.path.join(sys.argv[1], name)
    if not os.path.isdir(os.path.dirname(path)): os.makedirs(os.path.dirname(path))
    with open(path + ".part", "wb") as file: file.write(text.encode("latin-1"))
    os.rename(path + ".part", path)`;

export const IN_FOLDER = '[ -d "$1" ] || exit 199; shift; exec "$@"';
/** The status of `IN_FOLDER` when a reboot or a task has removed the folder. */
export const FOLDER_GONE = 199;

function noPython(host: Host, detail: string): TaskFailure {
  const hint = `Install python3 on ${host.name} (the raw and package modules need none), or set ansible_python_interpreter.`;
  return new TaskFailure(`This module is written in Python, and ${detail}.`, { rc: 127 }, { hint });
}

/** The command that starts the host's Python. */
export async function interpreterOf(host: Host, task: Task): Promise<string[]> {
  const chosen = await chosenPython(task);
  if (chosen) return splitWords(chosen);
  const known = task.shared('python interpreters', () => new Map<string, string>());
  const found = known.get(host.target) ?? (await host.run({ script: DISCOVER, args: USUAL_PYTHONS })).stdout.trim();
  if (!found) throw noPython(host, 'the host has none');
  known.set(host.target, found);
  return [found];
}

/** A private folder of Python code on a host. Each file is sent to it once. */
export class Site {
  private readonly sent = new Set<string>();
  private sending: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly folder: string,
    private latestUser: Host,
  ) {}

  static async make(host: Host, task: Task): Promise<Site> {
    const site = new Site(await makeScratch(host, await scratchRoot(host, task)), host);
    Site.toRemove(task).add(site);
    return site;
  }

  /** They go when the run ends, however it does. A host may be lost by then, or an account gone. */
  private static toRemove(task: Task): Set<Site> {
    return task.shared('python folders', () => new Set<Site>(), {
      async dispose(sites) {
        await Promise.allSettled([...sites].map((site) => site.remove()));
      },
    });
  }

  /** For a job that removes the folder itself. */
  outliveRun(task: Task): void {
    Site.toRemove(task).delete(this);
  }

  /** Whether the folder is still there. */
  supply(host: Host, python: readonly string[], payload: Payload, task: Task): Promise<boolean> {
    this.latestUser = host;
    const supplied = this.sending.then(() => this.send(host, python, payload, task));
    this.sending = supplied.catch(() => {});
    return supplied;
  }

  remove(): Promise<unknown> {
    return this.latestUser.cleanUp(['rm', '-rf', this.folder]);
  }

  private async send(host: Host, python: readonly string[], payload: Payload, task: Task): Promise<boolean> {
    const files = [...payload].filter(([path]) => !this.sent.has(path));
    if (files.length === 0) return true;
    const stdin = task.shared(`python files ${files.map(([path]) => path).join()}`, () =>
      deflateSync(JSON.stringify(files)),
    );
    const { rc, stderr } = await host.run({
      script: IN_FOLDER,
      args: [this.folder, ...python, '-c', UNPACK, this.folder],
      stdin,
    });
    if (rc === FOLDER_GONE) return false;
    if (rc === 127) throw noPython(host, `the module interpreter '${python.join(' ')}' was not found`);
    if (rc !== 0) throw new TaskFailure(`Could not put the module on the host: ${stderr.trim().split('\n').at(-1)}`);
    for (const [path] of files) this.sent.add(path);
    return true;
  }
}

/** The site that one account on one machine keeps for the run. A new one takes the place of `lost`. */
export async function siteOf(host: Host, task: Task, lost?: Site): Promise<Site> {
  const sites = task.shared('python sites', () => new Map<string, Promise<Site>>());
  const key = `${host.target} ${(await host.identity()).uid}`;
  const kept = sites.get(key);
  const site = await kept?.catch(() => undefined);
  if (site && site !== lost) return site;
  if (sites.get(key) === kept) sites.set(key, Site.make(host, task));
  return sites.get(key)!;
}
