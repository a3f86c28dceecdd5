/**
 * Carries programs' streams between the controller's copy and those of the hosts, which have no network in common. It is
 * HTTP/2 over one inherited socket: a request is a program's stdin and stdout, and the next one fetches its stderr.
 */
import { connect, createServer, type ServerHttp2Stream } from 'node:http2';
import { type Duplex, PassThrough, type Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { text } from 'node:stream/consumers';
import { type Argv, Unreachable } from '../../host/host.js';
import type { Channel, Transport } from '../../host/transport.js';
import { messageOf } from '../../values/errors.js';

const LIMITS = { maxSessionMemory: 4096 };
const CONNECTED = '+';
/** Joins stdin and stdout to a port, since a copy's loopback can be reached only from inside it. */
const DIAL = `const socket = require('net').connect({ host: process.argv[1], port: process.argv[2], allowHalfOpen: true }, () => {
  process.stdout.write('${CONNECTED}');
  process.stdin.pipe(socket).pipe(process.stdout);
}).on('end', () => process.stdout.write('', () => process.exit())).on('error', ({ message }) => process.stderr.write(message, () => process.exit(1)));`;

type Open = (host: string, argv: Argv) => Promise<Channel>;

async function relay(stream: ServerHttp2Stream, opening: Promise<Channel>, stderr: PassThrough): Promise<void> {
  try {
    const channel = await opening;
    if (stream.destroyed) return channel.close();
    stream.once('close', () => channel.close()).pipe(channel.stdin);

    channel.stdout.pipe(stream, { end: false });
    channel.stderr.pipe(stderr, { end: false });
    await channel.ended;
  } catch (error) {
    stderr.write(messageOf(error));
  } finally {
    stderr.end();
    stream.end();
  }
}

export function serveHosts(socket: Duplex, open: Open): void {
  const errors = new Map<string, PassThrough>();
  const server = createServer(LIMITS).on('stream', (stream, { id, request }) => {
    stream.on('error', () => {}).respond();
    if (typeof request !== 'string') {
      errors.get(String(id))?.pipe(stream);
      return void errors.delete(String(id));
    }
    const [host, argv] = JSON.parse(Buffer.from(request, 'base64').toString()) as [string, Argv];
    errors.set(String(id), new PassThrough());
    void relay(stream, open(host, argv), errors.get(String(id))!);
  });
  server.emit('connection', socket);
}

async function dialThrough(channel: Channel): Promise<Duplex> {
  const stream = channel.stdout as Readable & Duplex;
  const complaint = text(channel.stderr);
  await Promise.race([new Promise((ready) => stream.once('readable', ready)), channel.ended]);
  if (String(stream.read(1)) === CONNECTED) return stream;
  channel.stdin.end();
  throw new Error(await complaint);
}

/** The other end of `serveHosts`. */
export function reachHosts(socket: Duplex): { transport: (host: string) => Transport; close(): void } {
  const session = connect('http://hosts', { ...LIMITS, createConnection: () => socket }).on('error', () => {});
  let count = 0;
  const open: Open = (host, argv) => {
    if (session.destroyed) return Promise.reject(new Unreachable('The rehearsal has ended.'));
    const id = String(++count);
    const request = Buffer.from(JSON.stringify([host, argv])).toString('base64');
    const streams = [session.request({ ':method': 'POST', id, request }), session.request({ id })] as const;
    const [stdout, stderr] = streams;
    const ended = Promise.allSettled(
      streams.map((stream) =>
        finished(
          stream.on('error', () => {}),
          { writable: false },
        ),
      ),
    );
    const close = (): void => streams.forEach((stream) => stream.destroy());
    return Promise.resolve({ stdin: stdout, stdout, stderr, ended: ended.then(() => undefined), close });
  };
  return {
    transport: (host) => ({
      open: (argv) => open(host, argv),
      dial: async (address, port) =>
        dialThrough(await open(host, [process.execPath, '-e', DIAL, '--', address, String(port)])),
      close: () => Promise.resolve(),
    }),
    close: () => session.destroy(),
  };
}
