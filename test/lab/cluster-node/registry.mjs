// A loopback image registry: every "name:tag" that matches PATTERN is the same one-layer image.
// The image named `own` has OWN.tar on top of that, and runs as user 1000.
//   node registry.mjs PORT LAYER.tar PATTERN [OWN.tar]
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

const [port, layerFile, pattern, ownFile] = process.argv.slice(2);
const blobs = new Map();
function store(kind, body) {
  const digest = `sha256:${createHash('sha256').update(body).digest('hex')}`;
  const descriptor = { mediaType: `application/vnd.oci.image.${kind}`, digest, size: body.length };
  blobs.set(digest, { ...descriptor, body });
  return descriptor;
}
function image(files, User) {
  const layers = files.map((file) => store('layer.v1.tar', readFileSync(file)));
  const config = store(
    'config.v1+json',
    JSON.stringify({
      os: 'linux',
      architecture: process.arch === 'x64' ? 'amd64' : process.arch,
      config: { Env: ['PATH=/bin'], Cmd: ['sh', '-c', 'trap exit TERM; sleep 86400 & wait'], User },
      rootfs: { type: 'layers', diff_ids: layers.map(({ digest }) => digest) },
    }),
  );
  return blobs.get(store('manifest.v1+json', JSON.stringify({ schemaVersion: 2, config, layers })).digest);
}
const plain = image([layerFile]);
const own = ownFile && image([layerFile, ownFile], '1000:1000');

createServer((request, response) => {
  const [, name, reference] = request.url.match(/^\/v2\/(.+)\/(?:manifests|blobs)\/([^?]+)/) ?? [];
  const named = name === 'own' ? own : new RegExp(pattern).test(`${name}:${reference}`) && plain;
  const blob = blobs.get(reference) ?? named;
  if (!blob) return response.writeHead(404).end();
  response.writeHead(200, {
    'content-type': blob.mediaType,
    'content-length': blob.size,
    'docker-content-digest': blob.digest,
  });
  response.end(blob.body);
}).listen(Number(port), '127.0.0.1');
