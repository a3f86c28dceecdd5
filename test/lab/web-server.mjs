// Serves /srv and a few set replies on loopback: HTTP on 8080, HTTPS on 8443, and a proxy on 8081.
// 8444 takes only clients that show the server's own certificate.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import * as http from 'node:http';
import * as https from 'node:https';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';

const MODIFIED = 'Wed, 01 Jan 2020 00:00:00 GMT';
const LOGIN = `Basic ${Buffer.from('ann:pa"ss word').toString('base64')}`;
const HELLO_SHA1 = 'f572d396fae9206628714fb2ce00f72e94f2258f';

async function echo(request) {
  const { 'content-type': type = '', authorization, cookie, 'user-agent': agent, 'x-note': note } = request.headers;
  const boundary = /boundary="?([^"]+)/.exec(type)?.[1];
  const seen = { method: request.method, url: request.url, type, authorization, cookie, agent, note };
  const reply = JSON.stringify({ ...seen, body: await text(request) });
  return [200, { 'Content-Type': 'application/json' }, boundary ? reply.replaceAll(boundary, 'BOUNDARY') : reply];
}

function digest({ headers: { authorization = '' } }) {
  const md5 = (plain) => createHash('md5').update(plain).digest('hex');
  const cnonce = /cnonce="(\w+)"/.exec(authorization)?.[1];
  const right = md5(`${md5('ann:lab:pa"ss word')}:n:00000001:${cnonce}:auth:${md5('GET:/digest')}`);
  if (authorization.includes(`response="${right}"`)) return [200, {}, 'welcome\n'];
  return [401, { 'WWW-Authenticate': 'Digest realm="lab", nonce="n", qop="auth"' }, ''];
}

const routes = {
  digest,
  echo,
  hello: ({ headers }) =>
    headers['if-modified-since']
      ? [304, {}, '']
      : [200, { 'Content-Type': 'text/plain', 'Last-Modified': MODIFIED }, 'hello\n'],
  named: () => [200, { 'Content-Disposition': 'attachment; filename="../given.txt"' }, 'named\n'],
  sums: () => [200, {}, `${'0'.repeat(40)}  other\n${HELLO_SHA1} *./hello\n`],
  zipped: () => [200, { 'Content-Encoding': 'gzip' }, gzipSync('unzipped\n')],
  moved: () => [302, { Location: '/echo' }, ''],
  cookies: () => [200, { 'Set-Cookie': ['a=1; Path=/', 'b=2; HttpOnly'] }, ''],
  private: ({ headers }) =>
    headers.authorization === LOGIN ? [200, {}, 'welcome\n'] : [401, { 'WWW-Authenticate': 'Basic realm="lab"' }, ''],
  cyrillic: () => [200, { 'Content-Type': 'text/plain; charset=windows-1251' }, Buffer.from([0xe4, 0xe0])],
  broken: () => [500, { 'Content-Type': 'application/json' }, '{"error": 1.0}'],
};

function file({ url }) {
  return existsSync(`/srv${url}`) ? [200, {}, readFileSync(`/srv${url}`)] : [404, {}, 'no such page'];
}

async function answer(request, response) {
  const [status, headers, body] = await (routes[request.url.split(/[/?]/)[1]] ?? file)(request);
  response.sendDate = false;
  response.writeHead(status, { ...headers, Connection: 'close', 'Content-Length': Buffer.byteLength(body) }).end(body);
}

const tls = { key: readFileSync('/srv/tls/key.pem'), cert: readFileSync('/srv/tls/cert.pem') };
const proxy = http.createServer((request, response) => response.end(`proxied ${request.url}`));
// Every tunnel leads to the HTTPS server, whatever port was asked for.
proxy.on('connect', (_, client) => {
  client.write('HTTP/1.1 200 Connection established\r\n\r\n');
  pipeline(client, connect(8443, '127.0.0.1'), client, () => {});
});
const servers = [
  http.createServer(answer).listen(8080, '127.0.0.1'),
  https.createServer(tls, answer).listen(8443, '127.0.0.1'),
  https.createServer({ ...tls, ca: tls.cert, requestCert: true }, answer).listen(8444, '127.0.0.1'),
  proxy.listen(8081, '127.0.0.1'),
];
await Promise.all(servers.map((server) => once(server, 'listening')));
console.log('ready');
