import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { messageOf, PlayError } from '../values/errors.js';

/** Answers `/healthz` for as long as the process can, and `/readyz` while `isReady`. With no host, on all addresses. */
export async function serveHealth(port: number, host: string | undefined, isReady: () => boolean): Promise<Server> {
  const server = createServer(({ url = '' }, response) => {
    const path = url.split('?')[0];
    if (path === '/healthz' || (path === '/readyz' && isReady())) response.writeHead(200).end('ok\n');
    else if (path === '/readyz') response.writeHead(503).end('not ready\n');
    else response.writeHead(404).end('Ask for /healthz or /readyz.\n');
  });
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new PlayError(`Cannot answer health checks: ${messageOf(error)}.`, { hint: 'Give another --health-port.' });
  });
  return server;
}
