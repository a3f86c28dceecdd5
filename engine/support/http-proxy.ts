import { once } from 'node:events';
import { type IncomingMessage, request, type RequestOptions } from 'node:http';
import type { Duplex } from 'node:stream';
import { basicAuth, loginOf } from './http-login.js';
import { portOf } from './url-parts.js';

export function proxyLogin(proxy: URL | undefined): Record<string, string> {
  const login = proxy && loginOf(proxy);
  return login ? { 'Proxy-Authorization': basicAuth(login) } : {};
}

/** Asks the proxy at the other end of `socket` to carry it on to `server`. Gives the status of a refusal. */
export async function askForTunnel(
  socket: Duplex,
  proxy: URL,
  server: URL,
  { headers, signal }: { headers?: Readonly<Record<string, string>>; signal?: RequestOptions['signal'] } = {},
): Promise<string | undefined> {
  const path = `${server.hostname}:${portOf(server)}`;
  const all = { Host: path, ...proxyLogin(proxy), ...headers };
  const asking = request({ createConnection: () => socket, method: 'CONNECT', path, headers: all, signal });
  asking.on('error', () => {}).end();
  const [{ statusCode, statusMessage }] = (await once(asking, 'connect')) as [IncomingMessage];
  return statusCode === 200 ? undefined : `${statusCode} ${statusMessage}`;
}
