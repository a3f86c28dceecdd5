import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { Capture } from './capture.js';
import type { HostProcess, Input, Output } from './host.js';
import type { ShellPool } from './pool.js';
import { onAbort } from './signals.js';

export interface ProcessOptions {
  readonly signal: AbortSignal;
  readonly stdin?: Input;
}

export interface KillableProcess extends HostProcess {
  /** Kills the command; `done` then rejects with `reason`. */
  stop(reason: unknown): void;
}

/** Runs a subshell on a channel of its own. */
export async function startProcess(
  pool: ShellPool,
  subshell: string,
  { signal, stdin }: ProcessOptions,
): Promise<KillableProcess> {
  const shell = await pool.start();
  if (signal.aborted) pool.discard(shell);
  signal.throwIfAborted();
  const running = await shell.takeOver(subshell, { untilExit: stdin !== undefined });
  let stop!: (reason: unknown) => void;
  const stopped = new Promise<never>((_, reject) => {
    stop = (reason) => {
      void pool.kill(shell).then(() => {
        reject(reason);
        running.stdout.on('error', () => {}).destroy(reason as Error);
      });
    };
  });
  const unwatch = onAbort(signal, () => stop(signal.reason));
  if (signal.aborted) stop(signal.reason);
  const done = Promise.race([running.done, stopped]);
  void done.then(unwatch, unwatch);
  running.stdout.once('close', () => void done.catch(() => {}).then(() => pool.discard(shell)));
  // A reader that walks away would otherwise leave the command blocked on a full pipe.
  running.stdout.once(
    'close',
    () =>
      running.stdout.readableEnded || running.stdout.errored || stop(new Error('The output was not read to its end.')),
  );
  if (stdin !== undefined) {
    // If the source fails, stdin stays open until the command is dead, so that it never takes a part for the whole.
    const source = openInput(stdin).once('error', stop);
    source.pipe(running.stdin);
    void done.catch(() => {}).then(() => source.destroy());
  }
  return { ...running, done, stop };
}

/** Waits for a process, holding its output in memory. */
export async function collect(process: KillableProcess, onOutput?: (text: string) => void): Promise<Output> {
  const capture = new Capture((error) => process.stop(error), onOutput);
  process.stdout.on('data', (chunk: Buffer) => capture.add('stdout', chunk));
  const [{ rc, stderr }] = await Promise.all([process.done, finished(process.stdout)]);
  if (stderr) capture.add('stderr', Buffer.from(stderr));
  return capture.toOutput(rc);
}

export function openInput(input: Input): Readable {
  if (typeof input !== 'string' && 'open' in input) return input.open();
  return Readable.from([typeof input === 'string' ? Buffer.from(input) : input]);
}
