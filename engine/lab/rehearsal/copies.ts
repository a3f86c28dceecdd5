import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { messageOf, PlayError } from '../../values/errors.js';
import { openScratch } from '../../values/scratch.js';
import { layoutCommands } from './layout.js';
import { buildScript } from './script.js';

export const SYSTEM_PATH = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';

/** Gives the command line that runs a program inside one copy. */
export type Enter = (argv: readonly string[], folder: string) => string[];

function refusal(reason: string): PlayError {
  return new PlayError(`play test cannot isolate a rehearsal here, so it ran nothing: ${reason}`, {
    hint: "It needs Linux with user namespaces and overlayfs, util-linux and iproute2. Try it as root, or use 'play plan'.",
  });
}

/** Throwaway overlays of this machine, each with its own processes and a network of loopback only. None outlives play. */
export class Copies {
  private readonly isRoot = process.geteuid?.() === 0;
  private readonly running = new Map<ChildProcess, Promise<unknown>>();
  private readonly script: string;
  private readonly scratch;

  constructor() {
    if (process.platform !== 'linux') throw refusal('this is not Linux.');
    this.script = buildScript(layoutCommands([process.cwd()]));
    this.scratch = openScratch('play-test-');
  }

  async start(name: string): Promise<Enter> {
    const namespaces = [
      ...(this.isRoot ? [] : ['--user', '--map-root-user']),
      '--mount',
      '--net',
      '--pid',
      '--fork',
      '--kill-child',
    ];
    const hostName = name.replace(/[^\w.-]|^-/g, '_').slice(0, 64);
    const operands = [this.scratch.path, hostName, this.isRoot ? '' : ',userxattr'];
    const builder = spawn('unshare', [...namespaces, 'sh', '-c', this.script, 'sh', ...operands], {
      env: { PATH: `${SYSTEM_PATH}:${process.env['PATH']}` },
      detached: true,
    });
    const ended = once(builder, 'exit').then(() => undefined, messageOf);
    this.running.set(builder, ended);
    const complaint = text(builder.stderr);
    const printed = once(createInterface(builder.stdout), 'line') as Promise<[string]>;
    const [pid] = await Promise.race([printed, ended.then(() => [])]);
    if (!pid) throw refusal((await ended) ?? (await complaint).trim().split('\n').slice(-3).join('\n'));
    const join = (target: string, ...kinds: string[]): string[] => [
      'nsenter',
      '--target',
      target,
      '--preserve-credentials',
      '--user',
      ...kinds,
    ];
    const entry = [
      ...(this.isRoot ? [] : join(String(builder.pid))),
      ...join(pid, '--mount', '--net', '--uts', '--ipc', '--pid'),
    ];
    return (argv, folder) => [...entry, 'sh', '-c', 'cd "$0" && exec "$@"', folder, ...argv];
  }

  async remove(): Promise<void> {
    for (const builder of this.running.keys()) builder.stdin?.destroy();
    await Promise.all(this.running.values());
    await this.scratch.remove();
  }
}
