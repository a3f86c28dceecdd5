import { spawn, type SpawnOptionsWithoutStdio } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { messageOf } from '../values/errors.js';
import { type Argv, Unreachable } from './host.js';
import type { Channel, Transport } from './transport.js';

export interface ChildChannel extends Channel {
  readonly exitCode: number | null;
  kill(): void;
}

/** Starts a program on the controller. In a session of its own, Ctrl-C reaches it only through play. */
export async function openChild(
  [program = '', ...args]: Argv,
  options: SpawnOptionsWithoutStdio,
): Promise<ChildChannel> {
  const child = spawn(program, args, { detached: true, ...options });
  await once(child, 'spawn').catch((error: unknown) => {
    throw new Unreachable(`Could not start ${program}: ${messageOf(error)}`);
  });
  const { stdin, stdout, stderr } = child;
  // A broken pipe means that the program has ended, which `ended` reports.
  for (const stream of [stdin, stdout, stderr]) stream.on('error', () => {});
  return {
    stdin,
    stdout,
    stderr,
    ended: new Promise((resolve) => child.once('close', () => resolve(undefined))),
    get exitCode() {
      return child.exitCode;
    },
    kill: () => void child.kill(),
    close() {
      for (const stream of [stdin, stdout, stderr]) stream.destroy();
      child.unref();
    },
  };
}

export function localTransport(cwd: string | undefined): Transport {
  return {
    open: (argv) => openChild(argv, { cwd }),
    async dial(host, port): Promise<Duplex> {
      const socket = connect({ host, port, noDelay: true });
      await once(socket, 'connect');
      return socket;
    },
    close: () => Promise.resolve(),
  };
}
