import { once } from 'node:events';
import { Socket } from 'node:net';
import type { Destination } from './destination.js';
import { sshFailure } from './failure.js';
import { Login, type Parties, type Setback } from './login.js';
import type { Session } from './session.js';
import { type ProxySocket, socketFault } from './sockets.js';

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
    return await new Login(socket, parties).run(onExchanged).finally(onExchanged);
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
