// Two more ways into the cluster of `with-cluster`, on loopback. Each notes what it was sent in FOLDER/doors.log.
// PORT is an HTTP proxy. PORT + 1 takes the basic login ann:open-sesame, which the API server no longer can.
//   node cluster-doors.mjs PORT FOLDER
import { appendFileSync, readFileSync } from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';

const [port, folder] = process.argv.slice(2);
const read = (name) => readFileSync(`${process.env.CLUSTER_DIR}/${name}`, 'utf8');
const server = new URL(/server: (.*)/.exec(read('kubeconfig'))[1]);
const admin = { ca: read('ca.crt'), cert: read('admin.crt'), key: read('admin.key') };
const note = (...words) => appendFileSync(`${folder}/doors.log`, `${words.map((word) => word ?? '-').join(' ')}\n`);

function tunnel({ headers }, socket) {
  note('proxy', headers['proxy-authorization'], headers.authorization, headers['user-agent']);
  const inner = net.connect(server.port, server.hostname).on('error', () => socket.destroy());
  socket.on('error', () => inner.destroy()).write('HTTP/1.1 200 OK\r\n\r\n');
  socket.pipe(inner).pipe(socket);
}

function logIn(request, response) {
  const { authorization, host: _, ...headers } = request.headers;
  note('login', authorization);
  if (authorization !== `Basic ${btoa('ann:open-sesame')}`) return response.writeHead(401).end();
  const options = { ...admin, method: request.method, headers: { ...headers, 'impersonate-user': 'ann' } };
  const relay = (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers));
  request.pipe(https.request(server.origin + request.url, options, relay));
}

http.createServer().on('connect', tunnel).listen(Number(port), '127.0.0.1');
https.createServer({ cert: read('server.crt'), key: read('server.key') }, logIn).listen(Number(port) + 1, '127.0.0.1');
