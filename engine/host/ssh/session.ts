import { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { Client, ClientChannel, ExecOptions } from 'ssh2';
import { messageOf } from '../../values/errors.js';
import type { Argv, Unreachable } from '../host.js';
import { forLoginShell } from '../quoting.js';
import type { Channel } from '../transport.js';
import type { Destination } from './destination.js';
import { sshFailure } from './failure.js';

/** How long a server gets to acknowledge a goodbye before the socket is dropped. */
const FAREWELL_MS = 1000;

/** One logged-in SSH connection. */
export class Session {
  /** Set once the connection has ended. */
  lost: Unreachable | undefined;
  /** The server refused a channel, and none has closed since. */
  isFull = false;
  private nudges = 5;
  private readonly losing = new Set<(error: Unreachable) => void>();

  constructor(
    private readonly client: Client,
    private readonly socket: Duplex,
    private readonly destination: Destination,
    private forwardsAgent: boolean,
  ) {
    client.on('error', (error) => {
      this.lose(error.level === 'client-timeout' ? 'the host stopped answering' : error.message);
      socket.destroy();
    });
    for (const event of ['end', 'close']) socket.on(event, () => this.lose('closed by the remote host'));
    socket.on('data', this.acknowledge);
  }

  /** Gives `undefined` if this connection can take no more channels, or has ended. Nothing has run then. */
  async open(argv: Argv): Promise<Channel | undefined> {
    // ssh2's types lack this option.
    const options = { agentForward: this.forwardsAgent } as ExecOptions;
    try {
      return this.wrap(await this.request((done) => this.client.exec(forLoginShell(argv), options, done)));
    } catch (error) {
      if (this.lost) return undefined;
      if (this.forwardsAgent && /agent forwarding/.test(messageOf(error))) {
        // As with ssh, a server that refuses the agent is still used.
        this.forwardsAgent = false;
        return this.open(argv);
      }
      this.isFull = true;
      return undefined;
    }
  }

  dial(address: string, port: number): Promise<Duplex> {
    return new Promise((resolve, reject) => {
      // The server would go on trying an address that does not answer for minutes.
      let isLate = false;
      const timer = setTimeout(() => {
        isLate = true;
        reject(Object.assign(new Error('Connection timed out'), { code: 'ETIMEDOUT' }));
      }, this.destination.timeout * 1000);
      this.request((done) => this.client.forwardOut('127.0.0.1', 0, address, port, done))
        .finally(() => clearTimeout(timer))
        .then((stream) => (isLate ? stream.close() : resolve(stream)), reject);
    });
  }

  close(): void {
    this.lose('closed');
    this.client.end();
    const drop = (): void => void this.socket.destroy();
    // The server's own goodbye is not worth a round trip, and one that has stopped reading must not keep play running.
    if (this.socket instanceof Socket) this.socket.unref().once('finish', drop);
    setTimeout(drop, FAREWELL_MS).unref();
  }

  /**
   * Until it runs a command, sshd holds each message back for the acknowledgement of the last, which our kernel delays
   * by 40 ms unless it has something to send. So we send a request that changes nothing and wants no reply.
   */
  private readonly acknowledge = (): void => {
    if (!this.lost && this.socket.writable && this.nudges-- > 0) this.client.unforwardIn('localhost', 0);
    else this.socket.off('data', this.acknowledge);
  };

  private request(
    send: (done: (error: Error | undefined, stream: ClientChannel) => void) => void,
  ): Promise<ClientChannel> {
    return new Promise((resolve, reject) => {
      if (this.lost) return reject(this.lost);
      this.losing.add(reject);
      send((error, stream) => {
        this.losing.delete(reject);
        this.nudges = 0;
        if (error) reject(error);
        else resolve(stream);
      });
    });
  }

  private wrap(stream: ClientChannel): Channel {
    // Writing to a channel that has closed is reported by `ended`.
    stream.on('error', () => {});
    const ended = new Promise<Unreachable | undefined>((resolve) => {
      this.losing.add(resolve);
      stream.once('close', () => {
        this.losing.delete(resolve);
        this.isFull = false;
        setImmediate(() => resolve(this.lost));
      });
    });
    const close = (): void => {
      stream.resume().stderr.resume();
      if (!this.lost) stream.close();
    };
    return { stdin: stream, stdout: stream, stderr: stream.stderr, ended, close };
  }

  private lose(reason: string): void {
    this.lost ??= sshFailure(`The connection to ${this.destination.label} was lost: ${reason}.`);
    for (const notify of this.losing) notify(this.lost);
    this.losing.clear();
  }
}
