import { Duplex, PassThrough } from 'node:stream';
import { type Host, messageOf, TaskFailure, Unreachable } from '../index.js';
import { unlessLate } from '../polling.js';
import { plainWord } from '../programs.js';

/** The other end did not answer, or not properly. The message is in the words of Python, which playbooks test for. */
export class NetworkError extends Error {}

const PYTHON_WORDS: readonly (readonly [RegExp, string])[] = [
  [/refused/i, '[Errno 111] Connection refused'],
  [/timed out|ETIMEDOUT/i, 'timed out'],
  [/resol|not known|ENOTFOUND|EAI_AGAIN|bad address/i, '[Errno -2] Name or service not known'],
  [/no route|EHOSTUNREACH/i, '[Errno 113] No route to host'],
  [/network is unreachable|ENETUNREACH/i, '[Errno 101] Network is unreachable'],
  [/reset|hang up|empty reply/i, '[Errno 104] Connection reset by peer'],
  [/certificate/i, '[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed'],
];

function inPythonWords(cause: string): string | undefined {
  return PYTHON_WORDS.find(([pattern]) => pattern.test(cause))?.[1];
}

export function networkError(cause: string): NetworkError {
  return new NetworkError(inPythonWords(cause) ?? cause.trim());
}

/** Node gives only a code when every address of a name fails. */
export function causeOf(error: unknown): string {
  return `${messageOf(error)} ${(error as NodeJS.ErrnoException).code ?? ''}`;
}

/**
 * Each prints one byte once it is connected, and then carries the connection. BusyBox's cat would wait for the socket
 * while holding a lock on the pipe, which freezes sshd, so dd reads it.
 */
const RELAY = `if command -v bash >/dev/null; then
  exec bash -c 'exec 3<>"/dev/tcp/$1/$2" 4<&0 || exit; printf +; dd bs=65536 <&3 & cat <&4 >&3; kill $!' bash "$1" "$2"
fi
command -v nc >/dev/null || exit 127
if nc --help 2>&1 | grep -q BusyBox; then exec 4<&0 5>&1; exec nc "$1" "$2" -e sh -c 'printf + >&5; exec 3<&0; dd bs=65536 <&3 >&5 & cat <&4; kill $!'; fi
nc -z "$1" "$2" || { echo refused >&2; exit 1; }
printf +; exec nc "$1" "$2"`;

async function relay(host: Host, address: string, port: number): Promise<Duplex> {
  const { stdin, stdout, done } = await host.spawn({ script: RELAY, args: [plainWord(address, 'address'), `${port}`] });
  await new Promise((resolve) => stdout.once('readable', resolve).once('close', resolve));
  if (stdout.read(1) !== null) {
    done.catch(() => {});
    const [incoming, outgoing] = [stdout.pipe(new PassThrough()), new PassThrough()];
    outgoing.pipe(stdin);
    // Only the end of its input stops the relay, and frees its channel.
    return Duplex.from({ readable: incoming, writable: outgoing }).once('close', () => {
      stdout.unpipe(incoming).resume();
      stdin.end();
    });
  }
  stdin.end();
  const { rc, stderr } = await done;
  if (rc !== 127) throw networkError(stderr);
  const hint = 'Set AllowTcpForwarding in its sshd_config, or install one of bash and nc (or curl, for HTTP).';
  const msg = `Cannot connect to ${address}:${port} from ${host.name}: its sshd forbids forwarding, and it has no program that could connect instead.`;
  throw new TaskFailure(msg, {}, { hint });
}

async function open(host: Host, address: string, port: number): Promise<Duplex> {
  try {
    return await host.dial(address, port);
  } catch (error) {
    if (error instanceof Unreachable) throw error;
    if (host.isLocal || inPythonWords(causeOf(error))) throw networkError(causeOf(error));
    return relay(host, address, port);
  }
}

/** Opens a TCP connection from the host's side: through SSH, or through a program there if sshd forbids that. */
export async function connectFrom(host: Host, address: string, port: number, seconds: number): Promise<Duplex> {
  const opening = open(host, address, port).then((stream) => stream.on('error', () => {}));
  const stream = await unlessLate(opening, seconds);
  if (stream) return stream;
  opening.then((late) => late.destroy()).catch(() => {});
  throw new NetworkError('timed out');
}
