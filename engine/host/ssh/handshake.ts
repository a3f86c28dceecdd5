import { once } from 'node:events';
import { Socket } from 'node:net';
import ssh2, { type ClientErrorExtensions } from 'ssh2';
import type { Limiter } from '../../support/limiter.js';
import { algorithmsFor } from './algorithms.js';
import type { Authentication } from './authentication.js';
import type { Destination } from './destination.js';
import { NeedsSystemSsh, sshFailure } from './failure.js';
import type { HostKeyCheck, Verdict } from './host-keys.js';
import { Session } from './session.js';
import { type ProxySocket, socketFault } from './sockets.js';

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

/** Makes one attempt to log in over a socket. */
export async function handshake(socket: ProxySocket, parties: Parties): Promise<Session | Setback> {
  const { destination, exchanges, signal } = parties;
  const drop = (): void => void socket.destroy();
  signal.addEventListener('abort', drop);
  try {
    socket.on('error', () => {});
    const fault = await connected(socket, destination);
    if (fault) return fault;
    await exchanges.take();
    let isExchanging = true;
    const onExchanged = (): void => {
      if (isExchanging) exchanges.give();
      isExchanging = false;
    };
    return await logIn(socket, parties, onExchanged).finally(onExchanged);
  } finally {
    signal.removeEventListener('abort', drop);
  }
}

async function connected(socket: ProxySocket, destination: Destination): Promise<Setback | undefined> {
  if (!(socket instanceof Socket)) return undefined;
  const giveUp = (): void => void socket.destroy(Object.assign(new Error(), { code: 'ETIMEDOUT' }));
  const timer = setTimeout(giveUp, destination.timeout * 1000);
  try {
    await Promise.race([once(socket, 'connect'), once(socket, 'close')]);
    return undefined;
  } catch (error) {
    return { kind: 'no answer', error: sshFailure(socketFault(error as Error, destination)) };
  } finally {
    clearTimeout(timer);
  }
}

function logIn(socket: ProxySocket, parties: Parties, onExchanged: () => void): Promise<Session | Setback> {
  const { destination, hostKey, authentication } = parties;
  const { options, timeout, label } = destination;
  const client = new ssh2.Client();
  let verdict: Verdict | undefined;
  let firstKey: Buffer | undefined;
  let timer: NodeJS.Timeout | undefined;

  return new Promise<Session | Setback>((resolve, reject) => {
    const allow = (seconds: number, stage: string): void => {
      clearTimeout(timer);
      const error = sshFailure(`Connection to ${label} timed out during ${stage}.`);
      timer = setTimeout(() => resolve({ kind: 'no answer', error }), seconds * 1000);
    };
    const hostVerifier = (key: Buffer): boolean => {
      // Keys are exchanged again during a long connection.
      if (firstKey) return firstKey.equals(key);
      firstKey = key;
      try {
        verdict = hostKey.judge(key);
        if (verdict === 'ask') resolve({ kind: 'unknown key', key });
      } catch (error) {
        reject(error);
      }
      return verdict === 'trusted' || verdict === 'suspect';
    };
    const onClosed = (): void => {
      const error = sshFailure(`${socket.complaint ?? ''}Connection closed by ${label}`);
      const isBusy = !socket.complaint || /exchange_identification/.test(socket.complaint);
      resolve({ kind: !firstKey && isBusy ? 'dropped' : 'no answer', error });
    };
    const onError = (error: NodeJS.ErrnoException & ClientErrorExtensions): void => {
      // ssh2 goes on to the next key after these.
      if (error.level === 'agent' || error.message.startsWith('Error signing')) return;
      if (error.level === 'client-authentication' || /Too many authentication/.test(error.message))
        resolve({ kind: 'refused' });
      else if (error.level === 'client-socket' || /before handshake/.test(error.message)) onClosed();
      else if (/no matching/.test(error.message)) reject(new NeedsSystemSsh(`the algorithms of ${label}`));
      else reject(sshFailure(`${label}: ${error.message}`));
    };
    if (socket.destroyed) return onClosed();
    allow(timeout, 'banner exchange');
    client.on('error', onError).on('close', onClosed);
    client.once('change password', () =>
      reject(sshFailure(`The password of ${destination.user} on ${label} has expired.`)),
    );
    client.once('handshake', () => {
      onExchanged();
      allow(timeout * LOGIN_PATIENCE, 'authentication');
    });
    const agent = forwardedAgent(parties);
    client.once('ready', () =>
      resolve(new Session(client, socket, destination, agent !== undefined && verdict === 'trusted')),
    );
    client.connect({
      sock: socket,
      username: destination.user,
      agent,
      hostVerifier,
      authHandler: authentication.handler(() => verdict === 'trusted'),
      algorithms: algorithmsFor(options, hostKey.knownTypes),
      readyTimeout: 0,
      keepaliveInterval: (options.number('serveraliveinterval') || timeout) * 1000,
      keepaliveCountMax: options.number('serveralivecountmax') ?? 3,
    });
  }).finally(() => clearTimeout(timer));
}

function forwardedAgent({ destination, authentication }: Parties): string | undefined {
  const setting = destination.options.text('forwardagent') ?? 'no';
  if (/^(no|false)$/i.test(setting)) return undefined;
  if (/^(yes|true)$/i.test(setting)) return authentication.agentSocket;
  return /^\$\w+$/.test(setting) ? process.env[setting.slice(1)] : destination.expandPath(setting);
}
