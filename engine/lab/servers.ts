import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PlayError } from '../values/errors.js';

const LONGEST_START = 120_000;

/** Runs a server until it ends or stdin closes, which happens however play ends, and then kills its process group. */
const TETHER = 'exec 3<&0; { read _ <&3; kill -s KILL 0; } & "$@" </dev/null 3<&-; kill -s KILL 0';

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

export interface ServerOptions {
  /** Asked again and again until it is true. It is given the log so far. */
  isReady(log: string): boolean | Promise<boolean>;
  env?: NodeJS.ProcessEnv;
}

/** Servers that run in one folder, where each leaves its log. None outlives play. */
export class Servers {
  private readonly running = new Map<ChildProcess, Promise<unknown>>();

  constructor(readonly folder: string) {}

  async start(program: string, args: readonly string[], options: ServerOptions): Promise<void> {
    const name = basename(program);
    const logPath = join(this.folder, `${name}.log`);
    const log = openSync(logPath, 'w');
    const server = spawn('/bin/sh', ['-c', TETHER, name, program, ...args], {
      cwd: this.folder,
      // The user's own ETCD_* and proxy variables must not steer the lab's servers.
      env: { PATH: process.env['PATH'], HOME: this.folder, ...options.env },
      detached: true,
      stdio: ['pipe', log, log],
    });
    closeSync(log);
    this.running.set(server, once(server, 'exit'));
    const deadline = Date.now() + LONGEST_START;
    while (!(await options.isReady(readFileSync(logPath, 'utf8')))) {
      if (server.signalCode !== null || server.exitCode !== null || Date.now() > deadline) {
        const ending = readFileSync(logPath, 'utf8').trimEnd().split('\n').slice(-10).join('\n');
        throw new PlayError(`The lab's ${name} did not start. Its log ends:\n${ending}`);
      }
      await sleep(50);
    }
  }

  async stop(): Promise<void> {
    for (const server of this.running.keys()) server.stdin?.end();
    await Promise.all(this.running.values());
  }
}
