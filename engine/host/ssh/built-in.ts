import type { Duplex } from 'node:stream';
import type { Argv } from '../host.js';
import type { Channel, Transport } from '../transport.js';
import { sshFailure } from './failure.js';
import type { Session } from './session.js';

/** SSH from play's own process. It logs in again when a connection is lost, and a second time when one is full. */
export class BuiltInTransport implements Transport {
  private sessions: Session[] = [];
  private connecting: Promise<Session> | undefined;
  private closing = new AbortController();

  constructor(private readonly connect: (signal: AbortSignal) => Promise<Session>) {}

  async open(argv: Argv): Promise<Channel> {
    const { signal } = this.closing;
    for (;;) {
      signal.throwIfAborted();
      const existing = this.sessions.find(({ lost, isFull }) => !lost && !isFull);
      const isFirst = !existing && !this.connecting;
      const session = existing ?? (await this.add());
      const channel = await session.open(argv);
      if (channel) return channel;
      if (isFirst) throw session.lost ?? sshFailure('the server refused to open a session.');
    }
  }

  async dial(address: string, port: number): Promise<Duplex> {
    return (this.sessions.find(({ lost }) => !lost) ?? (await this.add())).dial(address, port);
  }

  close(): Promise<void> {
    this.closing.abort(sshFailure('the connection was closed.'));
    this.closing = new AbortController();
    this.connecting = undefined;
    for (const session of this.sessions.splice(0)) session.close();
    return Promise.resolve();
  }

  private add(): Promise<Session> {
    const { signal } = this.closing;
    return (this.connecting ??= this.connect(signal)
      .then((session) => {
        if (signal.aborted) session.close();
        signal.throwIfAborted();
        this.sessions = [...this.sessions.filter(({ lost }) => !lost), session];
        return session;
      })
      .finally(() => {
        if (!signal.aborted) this.connecting = undefined;
      }));
  }
}
