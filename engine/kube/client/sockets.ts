import http from 'node:http';
import net from 'node:net';
import type { Duplex } from 'node:stream';
import tls from 'node:tls';
import { loginOf } from '../../support/http-login.js';
import { askForTunnel } from '../../support/http-proxy.js';
import { hostnameOf, portOf } from '../../support/url-parts.js';
import { PlayError } from '../../values/errors.js';
import { type Credential } from './credentials.js';
import type { Endpoint } from './endpoint.js';
import type { Machine } from './machine.js';

const CONNECT_MS = 15_000;

function ready<S extends Duplex>(socket: S, event: string): Promise<S> {
  const timer = setTimeout(() => socket.destroy(new Error('no answer in time')), CONNECT_MS);
  return new Promise<S>((resolve, reject) => {
    socket.once(event, () => resolve(socket)).on('error', reject);
    socket.once('close', () => reject(new Error('the connection was closed')));
  }).finally(() => clearTimeout(timer));
}

function dial(machine: Machine, url: URL): Promise<Duplex> {
  const [host, port] = [hostnameOf(url), portOf(url)];
  return machine.dial?.(host, port) ?? ready(net.connect({ host, port, noDelay: true, keepAlive: true }), 'connect');
}

function secure(socket: Duplex, host: string, options: tls.ConnectionOptions = {}): Promise<tls.TLSSocket> {
  const servername = net.isIP(host) ? undefined : host;
  return ready(tls.connect({ socket, host, servername, ...options }), 'secureConnect');
}

async function throughProxy(machine: Machine, endpoint: Endpoint, proxy: URL, server: URL): Promise<Duplex> {
  const plain = await dial(machine, proxy);
  if (proxy.protocol.startsWith('socks')) {
    const { user: userId, password } = loginOf(proxy) ?? {};
    const { SocksClient } = (await import('socks')).default;
    const { socket } = await SocksClient.createConnection({
      command: 'connect',
      proxy: { type: 5, host: hostnameOf(proxy), port: portOf(proxy), userId, password },
      destination: { host: hostnameOf(server), port: portOf(server) },
      existing_socket: plain,
    });
    return socket;
  }
  const socket = proxy.protocol === 'https:' ? await secure(plain, hostnameOf(proxy)) : plain;
  const signal = AbortSignal.timeout(CONNECT_MS);
  const refusal = await askForTunnel(socket, proxy, server, { headers: endpoint.proxyHeaders, signal });
  if (!refusal) return socket;
  socket.destroy();
  throw new PlayError(
    `The proxy ${proxy.host} refused to connect to ${server.hostname}:${portOf(server)}: ${refusal}.`,
  );
}

/** Keeps connections to one API server alive. It does TLS itself, so that any byte stream can carry them. */
export class ClusterAgent extends http.Agent {
  private readonly secureContext: tls.SecureContext;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly machine: () => Machine,
    { cert, key }: Credential,
  ) {
    super({ keepAlive: true });
    this.secureContext = tls.createSecureContext({ ca: endpoint.ca, cert, key });
  }

  override createConnection(_options: unknown, done?: (error: Error | null, socket: Duplex) => void): undefined {
    this.open().then(
      // A tunnel stays half open when the server goes, and would be handed the next request.
      (socket) =>
        done?.(
          null,
          socket.once('end', () => socket.destroy()),
        ),
      (error: Error) => done?.(error, undefined as never),
    );
  }

  /** A tunnel is a bare stream, with none of the socket methods that the default calls. */
  override keepSocketAlive(socket: Duplex): boolean {
    if (socket instanceof net.Socket) socket.unref();
    return true;
  }

  override reuseSocket(socket: Duplex, request: http.ClientRequest): void {
    if (socket instanceof net.Socket) super.reuseSocket(socket, request);
  }

  private async open(): Promise<Duplex> {
    const { endpoint, secureContext } = this;
    const server = new URL(endpoint.server);
    const socket = await (endpoint.proxy
      ? throughProxy(this.machine(), endpoint, new URL(endpoint.proxy), server)
      : dial(this.machine(), server));
    if (server.protocol === 'http:') return socket;
    const name = endpoint.serverName ?? hostnameOf(server);
    return secure(socket, name, { secureContext, rejectUnauthorized: !endpoint.insecure });
  }
}
