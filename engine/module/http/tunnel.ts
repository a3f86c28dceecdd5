import { once } from 'node:events';
import { type IncomingMessage, request, type RequestOptions } from 'node:http';
import { isIP } from 'node:net';
import { type Duplex, Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { connect, type ConnectionOptions } from 'node:tls';
import { type Host, PlayError, TaskFailure } from '../index.js';
import { askForTunnel, proxyLogin } from '../../support/http-proxy.js';
import { hostnameOf, portOf } from '../../support/url-parts.js';
import { causeOf, connectFrom, NetworkError, networkError } from './connect.js';
import type { Agent, Body, Exchange } from './exchange.js';

const AUTHORITIES = `for file in "$SSL_CERT_FILE" /etc/ssl/certs/ca-certificates.crt /etc/pki/tls/certs/ca-bundle.crt \\
  /etc/ssl/ca-bundle.pem /etc/ssl/cert.pem; do [ ! -f "$file" ] || exec cat "$file"; done`;

async function requireFile(host: Host, path: string): Promise<Buffer> {
  const bytes = await host.readFile(path);
  if (!bytes) throw new TaskFailure(`Unable to open ${path}: there is no such file on the host.`);
  return bytes;
}

async function tlsOptions(host: Host, { url, options }: Exchange): Promise<ConnectionOptions> {
  const { ca_path, client_cert, client_key = client_cert } = options;
  const [ca, cert, key] = await Promise.all([
    ca_path ? requireFile(host, ca_path) : host.run({ script: AUTHORITIES }).then(({ bytes }) => bytes),
    ...[client_cert, client_key].map(async (path) => (path ? requireFile(host, path) : undefined)),
  ]);
  const name = hostnameOf(url);
  const trust = { ca: [ca], rejectUnauthorized: options.validate_certs !== false };
  return {
    ...trust,
    cert,
    key,
    host: name,
    servername: isIP(name) ? undefined : name,
    ciphers: options.ciphers?.join(':'),
  };
}

async function secure(host: Host, exchange: Exchange, socket: Duplex): Promise<Duplex> {
  const refusal = exchange.proxy && (await askForTunnel(socket, exchange.proxy, exchange.url));
  if (refusal) throw new NetworkError(`Tunnel connection failed: ${refusal}`);
  const stream = connect({ ...(await tlsOptions(host, exchange)), socket });
  // Closing the socket under it is an error to it, long after the reply.
  await once(
    stream.on('error', () => {}),
    'secureConnect',
  );
  return stream;
}

async function content(host: Host, body: Body | undefined): Promise<{ size: number; stream: Readable }> {
  const input = !body ? '' : 'input' in body ? body.input : await requireFile(host, body.hostFile);
  if (typeof input !== 'string' && 'open' in input) return { size: input.size, stream: input.open() };
  return { size: Buffer.byteLength(input), stream: Readable.from([input]) };
}

async function send(host: Host, exchange: Exchange, socket: Duplex, onData: () => void): Promise<IncomingMessage> {
  const { url, method, proxy, body } = exchange;
  const isPlain = url.protocol === 'http:';
  const stream = isPlain ? socket : await secure(host, exchange, socket);
  const upload = await content(host, body);
  const headers = {
    Host: url.host,
    ...(body && { 'Content-Length': upload.size }),
    ...(isPlain && proxyLogin(proxy)),
    ...Object.fromEntries([...exchange.headers.values()].map(({ name, value }) => [name, value])),
  };
  const path = (isPlain && proxy ? url.origin : '') + exchange.target;
  const options: RequestOptions = { createConnection: () => stream, method, path, headers };
  const sending = upload.stream.on('data', onData).pipe(request(options));
  return (
    (await once(
      sending.on('error', () => {}),
      'response',
    )) as [IncomingMessage]
  )[0];
}

async function save(host: Host, source: AsyncIterable<Buffer>, path: string): Promise<Buffer> {
  const { stdin, stdout, done } = await host.spawn({ script: 'cat >"$1"', args: [path] });
  stdout.resume();
  const [, { rc, stderr }] = await Promise.all([pipeline(source, stdin), done]);
  if (rc !== 0) throw new TaskFailure(`Could not write ${path}: ${stderr.trim()}`);
  return Buffer.alloc(0);
}

async function* watched(source: AsyncIterable<Buffer>, onData: () => void): AsyncIterable<Buffer> {
  for await (const chunk of source) {
    onData();
    yield chunk;
  }
}

/** Speaks HTTP from the controller, over a connection that the host opens. */
export const tunnel: Agent = async (host, exchange) => {
  const { url, proxy = url, saveTo, options } = exchange;
  if (options.unix_socket || !url.protocol.startsWith('http')) {
    throw new TaskFailure(
      `The host needs curl for ${options.unix_socket ? 'unix_socket' : `${url.protocol} addresses`}.`,
    );
  }
  const socket = await connectFrom(host, hostnameOf(proxy), portOf(proxy), options.timeout);
  const silent = new AbortController();
  const silence = setTimeout(() => silent.abort(), options.timeout * 1000);
  const timedOut = once(silent.signal, 'abort').then(() => Promise.reject(new Error('timed out')));
  const onData = (): void => void silence.refresh();
  try {
    const response = await Promise.race([send(host, exchange, socket, onData), timedOut]);
    const chunks = watched(response, onData);
    const body = await Promise.race([saveTo ? save(host, chunks, saveTo) : buffer(chunks), timedOut]);
    const headers = new Map(Object.entries(response.headersDistinct).map(([name, values]) => [name, values ?? []]));
    return { status: response.statusCode ?? null, reason: response.statusMessage ?? '', headers, body };
  } catch (error) {
    throw error instanceof PlayError ? error : networkError(causeOf(error));
  } finally {
    clearTimeout(silence);
    socket.destroy();
  }
};
