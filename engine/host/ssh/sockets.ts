import { spawn } from 'node:child_process';
import { connect } from 'node:net';
import { Duplex } from 'node:stream';
import { SH } from '../commands.js';
import type { Destination } from './destination.js';

const REASONS: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'Connection refused',
  ECONNRESET: 'Connection reset by peer',
  ETIMEDOUT: 'Connection timed out',
  EHOSTUNREACH: 'No route to host',
  ENETUNREACH: 'Network is unreachable',
};

/** Words a socket's error as `ssh` does, since people's playbooks match on those words. */
export function socketFault(error: NodeJS.ErrnoException, { host, label }: Destination): string {
  if (error.syscall === 'getaddrinfo') return `ssh: Could not resolve hostname ${host}: Name or service not known`;
  return `ssh: connect to ${label}: ${REASONS[error.code ?? ''] ?? error.message}`;
}

export function directSocket({ host, port, options }: Destination): Duplex {
  const family = { inet: 4, inet6: 6 }[options.text('addressfamily') ?? ''];
  const localAddress = options.text('bindaddress');
  return gatheringWrites(connect({ host, port, family, localAddress, noDelay: true, keepAlive: true }));
}

/** ssh2 writes each packet in three pieces, and each would be a system call and a TCP segment of its own. */
function gatheringWrites(socket: Duplex): Duplex {
  const write = socket.write.bind(socket);
  socket.write = (chunk: Buffer): boolean => {
    if (!socket.writableCorked) {
      socket.cork();
      process.nextTick(() => socket.uncork());
    }
    return write(chunk);
  };
  return socket;
}

export interface ProxySocket extends Duplex {
  /** The end of what the command printed on stderr. */
  complaint?: string;
}

/** The command keeps the terminal, for its own prompts, but outlives Ctrl-C so that remote commands can be stopped. */
export function commandSocket(command: string): ProxySocket {
  const child = spawn(SH, ['-c', `trap '' INT; exec ${command}`]);
  const socket: ProxySocket = new Duplex({
    allowHalfOpen: false,
    read: () => void child.stdout.resume(),
    write: (chunk: Buffer, _, done) => void child.stdin.write(chunk, () => done()),
    final: (done) => void child.stdin.end(() => done()),
    destroy(error, done) {
      child.kill();
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      done(error);
    },
  });
  child.stdin.on('error', () => {});
  child.stdout.on('data', (chunk: Buffer) => socket.push(chunk) || child.stdout.pause());
  child.stderr.on(
    'data',
    (chunk: Buffer) => (socket.complaint = `${socket.complaint ?? ''}${chunk.toString()}`.slice(-1000)),
  );
  child.on('error', (error) => socket.destroy(error)).on('close', () => socket.push(null));
  return socket;
}
