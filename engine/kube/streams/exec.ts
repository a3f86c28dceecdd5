import { Readable, Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type WebSocket from 'ws';
import { PlayError } from '../../values/errors.js';
import type { KubeClient } from '../client/client.js';
import { type KubeObject, objectsAt, parseJsonIfValid, textAt } from '../objects.js';
import { CLOSING_PROTOCOL, openPodSocket, type PodName, sendOn } from './socket.js';

export interface Container extends PodName {
  /** May be left out if the pod has only one. */
  readonly container?: string;
}

export interface PodProcess {
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** The exit status, or why there is none. Never rejects. */
  readonly outcome: Promise<number | PlayError>;
  close(): void;
}

const [STDIN, STDOUT, STDERR, STATUS, CLOSE] = [0, 1, 2, 3, 255];

export function containerNames(pod: KubeObject): string[] {
  return objectsAt(pod, 'spec', 'containers').map((container) => textAt(container, 'name')!);
}

function exitStatus(report: string, socket: WebSocket, { namespace, name }: PodName): number | PlayError {
  const status = parseJsonIfValid(report);
  if (textAt(status, 'status') === 'Success') return 0;
  const exit = objectsAt(status, 'details', 'causes').find((cause) => cause['reason'] === 'ExitCode');
  if (exit) return Number(textAt(exit, 'message'));
  const hint =
    socket.protocol === CLOSING_PROTOCOL ? undefined : 'Streaming into a pod needs Kubernetes 1.30 or later.';
  const message = textAt(status, 'message');
  return new PlayError(message ?? `The connection to the pod ${namespace}/${name} was lost.`, message ? {} : { hint });
}

function inputOf(socket: WebSocket): Writable {
  return new Writable({
    writev: (chunks, done) => sendOn(socket, STDIN, Buffer.concat(chunks.map(({ chunk }) => chunk as Buffer)), done),
    final(done) {
      if (socket.protocol === CLOSING_PROTOCOL) return sendOn(socket, CLOSE, Buffer.of(STDIN), done);
      socket.close();
      done();
    },
  });
}

/** Starts a program in a container, with no terminal. */
export async function startInPod(
  client: KubeClient,
  { container, ...pod }: Container,
  command: readonly string[],
  { stdin = true } = {},
): Promise<PodProcess> {
  const socket = await openPodSocket(client, pod, 'exec', { container, command, stdin, stdout: true, stderr: true });
  const [stdout, stderr] = [new Readable({ read: () => socket.resume() }), new Readable({ read() {} })];
  const { signal } = client.options;
  const close = (): void => socket.terminate();
  let report = '';
  socket.on('message', (message: Buffer) => {
    const bytes = message.subarray(1);
    if (bytes.length === 0) return;
    if (message[0] === STDOUT && !stdout.push(bytes)) socket.pause();
    if (message[0] === STDERR) stderr.push(bytes);
    if (message[0] === STATUS) report += bytes.toString();
  });
  const outcome = new Promise<number | PlayError>((resolve) => {
    socket.once('close', () => {
      signal?.removeEventListener('abort', close);
      for (const stream of [stdout, stderr]) stream.push(null);
      resolve(exitStatus(report, socket, pod));
    });
  });
  signal?.addEventListener('abort', close);
  if (signal?.aborted) close();
  socket.resume();
  return { stdin: inputOf(socket), stdout, stderr, outcome, close };
}

export async function exitOf({ outcome }: PodProcess): Promise<number> {
  const rc = await outcome;
  if (rc instanceof PlayError) throw rc;
  return rc;
}

/** Runs a program in a container to its end. */
export async function runInPod(
  client: KubeClient,
  container: Container,
  command: readonly string[],
  input?: Readable,
): Promise<{ rc: number; stdout: string; stderr: string }> {
  const running = await startInPod(client, container, command, { stdin: input !== undefined });
  input?.once('error', () => running.close()).pipe(running.stdin);
  const [stdout, stderr, rc] = await Promise.all([text(running.stdout), text(running.stderr), exitOf(running)]);
  return { rc, stdout, stderr };
}
