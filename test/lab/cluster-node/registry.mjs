// A loopback image registry: every "name:tag" that matches PATTERN is the same one-layer image.
//   node registry.mjs PORT LAYER.tar PATTERN
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

const [port, layerFile, pattern] = process.argv.slice(2);
const blobs = new Map();
function store(kind, body) {
  const digest = `sha256:${createHash('sha256').update(body).digest('hex')}`;
  const descriptor = { mediaType: `application/vnd.oci.image.${kind}`, digest, size: body.length };
  blobs.set(digest, { ...descriptor, body });
  return descriptor;
}
const layer = store('layer.v1.tar', readFileSync(layerFile));
const config = store(
  'config.v1+json',
  JSON.stringify({
    os: 'linux',
    architecture: process.arch === 'x64' ? 'amd64' : process.arch,
    config: { Env: ['PATH=/bin'], Cmd: ['sh', '-c', 'trap exit TERM; sleep 86400 & wait'] },
    rootfs: { type: 'layers', diff_ids: [layer.digest] },
  }),
);
const manifest = store('manifest.v1+json', JSON.stringify({ schemaVersion: 2, config, layers: [layer] }));

createServer((request, response) => {
  const [, name, reference] = request.url.match(/^\/v2\/(.+)\/(?:manifests|blobs)\/([^?]+)/) ?? [];
  const blob = blobs.get(reference) ?? (new RegExp(pattern).test(`${name}:${reference}`) && blobs.get(manifest.digest));
  if (!blob) return response.writeHead(404).end();
  response.writeHead(200, {
    'content-type': blob.mediaType,
    'content-length': blob.size,
    'docker-content-digest': blob.digest,
  });
  response.end(blob.body);
}).listen(Number(port), '127.0.0.1');
