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
  readonly stop: (reason: unknown) => void;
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
  const process = killable(await shell.takeOver(subshell, { untilExit: stdin !== undefined }), () => pool.kill(shell));
  const { stdout, stop } = process;
  const settled = process.done.catch(() => {});
  void settled.then(onAbort(signal, () => stop(signal.reason)));
  if (signal.aborted) stop(signal.reason);
  stdout.once('close', () => {
    // A reader that walks away would otherwise leave the command blocked on a full pipe.
    if (!stdout.readableEnded) stop(new Error('The output was not read to its end.'));
    void settled.then(() => pool.discard(shell));
  });
  if (stdin !== undefined) {
    // If the source fails, stdin stays open until the command is dead, so that it never takes a part for the whole.
    const source = openInput(stdin).once('error', stop);
    source.pipe(process.stdin);
    void settled.then(() => source.destroy());
  }
  return process;
}

function killable(running: HostProcess, kill: () => Promise<void>): KillableProcess {
  let isOver = false;
  let fail: (reason: unknown) => void;
  const done: HostProcess['done'] = new Promise((resolve, reject) => {
    fail = reject;
    void running.done.then(resolve, reject).then(() => (isOver = true));
  });
  const stop = (reason: unknown): void => {
    // Once the command has ended, its process id may be another's.
    const killed = isOver ? Promise.resolve() : kill();
    isOver = true;
    void killed.then(() => {
      fail(reason);
      running.stdout.on('error', () => {}).destroy(reason as Error);
    });
  };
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

function openInput(input: Input): Readable {
  if (typeof input !== 'string' && 'open' in input) return input.open();
  return Readable.from([typeof input === 'string' ? Buffer.from(input) : input]);
}
