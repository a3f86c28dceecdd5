import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { evaluate } from '../../../engine/template/index.js';
import { inFolder } from '../../support/play.js';
import { contextOf } from '../support.js';

const servers: Server[] = [];
let [here, elsewhere] = ['', ''];

const answer: RequestListener = ({ url = '', headers }, response) => {
  if (url === '/lines') response.end('a\r\n{{ 7 * 6 }}\n');
  else if (url === '/header') response.end(`${String(headers['x-a'])} ${headers.authorization}`);
  else if (url === '/private') response.writeHead(headers.authorization ? 200 : 401).end(headers.authorization);
  else if (url === '/away') response.writeHead(302, { location: `${elsewhere}/header` }).end();
  else if (url === '/again') response.writeHead(302, { location: '/again' }).end();
  else if (url.startsWith('http')) response.end(`proxied ${new URL(url).pathname}`);
  else if (url !== '/silent') response.writeHead(404).end();
};

async function serve(path?: string) {
  const server = createServer(answer).listen(path ? { path } : { port: 0, host: '127.0.0.1' });
  servers.push(server);
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

beforeAll(async () => {
  [here, elsewhere] = [await serve(), await serve()];
});
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));
beforeEach(() => {
  for (const name of ['http_proxy', 'HTTP_PROXY', 'no_proxy', 'NO_PROXY']) vi.stubEnv(name, undefined);
  vi.stubEnv('NETRC', '/dev/null');
});
afterEach(() => vi.unstubAllEnvs());

const fetched = (path: string, options = '') => evaluate(`q('url', '${here}${path}', ${options})`, contextOf());
const BASIC = `Basic ${btoa('ann:secret')}`;
const LOGIN = "username='ann', password='secret'";

test('gives lines, or the whole text, as data', async () => {
  expect(await fetched('/lines')).toEqual(['a', '{{ 7 * 6 }}']);
  expect(await fetched('/lines', 'split_lines=false')).toEqual(['a\r\n{{ 7 * 6 }}\n']);
});

test('logs in when asked or forced, and never at another origin', async () => {
  expect(await fetched('/private', LOGIN)).toEqual([BASIC]);
  expect(await fetched('/header', LOGIN)).toEqual(['undefined undefined']);
  expect(await fetched('/header', `${LOGIN}, force_basic_auth=true`)).toEqual([`undefined ${BASIC}`]);
  expect(await fetched('/away', `${LOGIN}, force_basic_auth=true, headers={'X-A': 1}`)).toEqual(['1 undefined']);
});

test('reads .netrc', () =>
  inFolder(
    { netrc: 'machine other login a password b\nmachine 127.0.0.1\n login ann\n password secret\n' },
    async (folder) => {
      vi.stubEnv('NETRC', join(folder, 'netrc'));
      expect(await fetched('/private')).toEqual([BASIC]);
      await expect(fetched('/private', 'use_netrc=false')).rejects.toThrow('HTTP Error 401');
    },
  ));

test('goes through a proxy or a Unix socket', () =>
  inFolder({}, async (folder) => {
    vi.stubEnv('http_proxy', elsewhere);
    expect(await fetched('/lines')).toEqual(['proxied /lines']);
    expect(await fetched('/lines', 'use_proxy=false')).toHaveLength(2);
    await serve(join(folder, 'socket'));
    expect(
      await evaluate(`q('url', 'http://localhost/lines', unix_socket='${folder}/socket')`, contextOf()),
    ).toHaveLength(2);
  }));

test.each([
  ['/nope', '', 'HTTP Error 404: Not Found'],
  ['/again', '', 'HTTP Error 302'],
  ['/away', "follow_redirects='none'", 'HTTP Error 302'],
  ['/silent', 'timeout=0.1', 'Timeout'],
])('fails for %s %s', async (path, options, message) => {
  await expect(fetched(path, options)).rejects.toThrow(message);
});
