import ssh2, { type ClientErrorExtensions } from 'ssh2';
import type { Limiter } from '../../support/limiter.js';
import { algorithmsFor } from './algorithms.js';
import type { Authentication } from './authentication.js';
import type { Destination } from './destination.js';
import { NeedsSystemSsh, sshFailure } from './failure.js';
import type { HostKeyCheck, Verdict } from './host-keys.js';
import { Session } from './session.js';
import { takeShortcuts } from './shortcuts.js';
import type { ProxySocket } from './sockets.js';

/** A login may wait on PAM or on a touch of a key, so it gets several times the connection's limit. */
const LOGIN_PATIENCE = 6;

/** Endings of a handshake after which another may succeed. */
export type Setback =
  | { readonly kind: 'unknown key'; readonly key: Buffer }
  | { readonly kind: 'refused' }
  /** Before any greeting, as sshd does when too many are logging in. */
  | { readonly kind: 'dropped'; readonly error: Error }
  | { readonly kind: 'no answer'; readonly error: Error };

export interface Parties {
  readonly destination: Destination;
  readonly hostKey: HostKeyCheck;
  readonly authentication: Authentication;
  /** Held during the key exchange, which is the controller's costly part. */
  readonly exchanges: Limiter;
  readonly signal: AbortSignal;
}

/** The key exchange and the authentication, over a socket that is connected. */
export class Login {
  private readonly client = new ssh2.Client();
  private verdict: Verdict | undefined;
  private firstKey: Buffer | undefined;
  private timer: NodeJS.Timeout | undefined;
  private resolve!: (outcome: Session | Setback) => void;
  private reject!: (error: unknown) => void;

  constructor(
    private readonly socket: ProxySocket,
    private readonly parties: Parties,
  ) {}

  run(onExchanged: () => void): Promise<Session | Setback> {
    return new Promise<Session | Setback>((resolve, reject) => {
      this.resolve = resolve;
      this.reject = reject;
      if (this.socket.destroyed) this.onClosed();
      else this.start(onExchanged);
    }).finally(() => clearTimeout(this.timer));
  }

  private start(onExchanged: () => void): void {
    const { client, socket } = this;
    const { destination, hostKey, authentication } = this.parties;
    const { options, timeout, label, user } = destination;
    const agent = forwardedAgent(this.parties);
    const isTrusted = (): boolean => this.verdict === 'trusted';
    this.allow(timeout, 'banner exchange');
    client.on('error', (error) => this.onError(error)).on('close', () => this.onClosed());
    client.once('change password', () => this.reject(sshFailure(`The password of ${user} on ${label} has expired.`)));
    client.once('handshake', () => {
      onExchanged();
      this.allow(timeout * LOGIN_PATIENCE, 'authentication');
    });
    client.once('ready', () =>
      this.resolve(new Session(client, socket, destination, agent !== undefined && isTrusted())),
    );
    client.connect({
      sock: socket,
      username: user,
      agent,
      hostVerifier: (key: Buffer) => this.accepts(key),
      authHandler: authentication.handler(isTrusted),
      algorithms: algorithmsFor(options, hostKey.knownTypes),
      readyTimeout: 0,
      keepaliveInterval: (options.number('serveraliveinterval') || timeout) * 1000,
      keepaliveCountMax: options.number('serveralivecountmax') ?? 3,
    });
    takeShortcuts(client);
  }

  private allow(seconds: number, stage: string): void {
    clearTimeout(this.timer);
    const error = sshFailure(`Connection to ${this.parties.destination.label} timed out during ${stage}.`);
    this.timer = setTimeout(() => this.resolve({ kind: 'no answer', error }), seconds * 1000);
  }

  private accepts(key: Buffer): boolean {
    // Keys are exchanged again during a long connection.
    if (this.firstKey) return this.firstKey.equals(key);
    this.firstKey = key;
    try {
      this.verdict = this.parties.hostKey.judge(key);
      if (this.verdict === 'ask') this.resolve({ kind: 'unknown key', key });
    } catch (error) {
      this.reject(error);
    }
    return this.verdict === 'trusted' || this.verdict === 'suspect';
  }

  private onClosed(): void {
    const { complaint = '' } = this.socket;
    const error = sshFailure(`${complaint}Connection closed by ${this.parties.destination.label}`);
    const isBusy = !complaint || /exchange_identification/.test(complaint);
    this.resolve({ kind: !this.firstKey && isBusy ? 'dropped' : 'no answer', error });
  }

  private onError({ level, message }: Error & ClientErrorExtensions): void {
    const { label } = this.parties.destination;
    // ssh2 goes on to the next key after these.
    if (level === 'agent' || message.startsWith('Error signing')) return;
    if (level === 'client-authentication' || /Too many authentication/.test(message)) this.resolve({ kind: 'refused' });
    else if (level === 'client-socket' || /before handshake/.test(message)) this.onClosed();
    else if (/no matching/.test(message)) this.reject(new NeedsSystemSsh(`the algorithms of ${label}`));
    else this.reject(sshFailure(`${label}: ${message}`));
  }
}

function forwardedAgent({ destination, authentication }: Parties): string | undefined {
  const setting = destination.options.text('forwardagent') ?? 'no';
  if (/^(no|false)$/i.test(setting)) return undefined;
  if (/^(yes|true)$/i.test(setting)) return authentication.agentSocket;
  return /^\$\w+$/.test(setting) ? process.env[setting.slice(1)] : destination.expandPath(setting);
}
