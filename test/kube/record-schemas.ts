/** Rewrites the schemas that play bundles, from the API server that KUBECONFIG names. `npm run schemas` runs it. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';

const UNUSED = /^x-kubernetes-(patch-|map-type|list-type|unions|validations)/;

function get(path: string) {
  const text = execFileSync('kubectl', ['get', '--raw', path], { encoding: 'utf8', maxBuffer: Infinity });
  // A field may itself be named `description`, and then its value is a schema.
  return JSON.parse(text, (key, value) =>
    UNUSED.test(key) || (key === 'description' && typeof value === 'string') ? undefined : value,
  );
}

const definitions = {};
const kinds: Record<string, Record<string, 'Namespaced' | 'Cluster'>> = {};
for (const path of Object.keys(get('/openapi/v3').paths)
  .filter((name) => /^(api|apis\/[^/]+)\/v\w+$/.test(name))
  .sort()) {
  Object.assign(definitions, get(`/openapi/v3/${path}`).components.schemas);
  const { groupVersion, resources } = get(`/${path}`);
  const whole = resources.filter(({ name }) => !name.includes('/'));
  kinds[groupVersion] = Object.fromEntries(
    whole.map(({ kind, namespaced }) => [kind, namespaced ? 'Namespaced' : 'Cluster']),
  );
}

const lines = (entries: [string, unknown][]) =>
  entries.map(([key, value]) => `"${key}":${JSON.stringify(value)}`).join(',\n');
const used = Object.entries(definitions).filter(([name]) => !/(List|WatchEvent|DeleteOptions)$/.test(name));
const { major, minor } = get('/version');
writeFileSync(
  new URL('../../engine/kube/schema/bundled.json', import.meta.url),
  `{"version":"${major}.${minor}",\n"kinds":{\n${lines(Object.entries(kinds))}\n},\n"definitions":{\n${lines(used.sort(([a], [b]) => (a < b ? -1 : 1)))}\n}}\n`,
);
