import { randomBytes } from 'node:crypto';
import { hashedName } from '../../engine/host/ssh/hashed-name.js';
import { withFileKeys } from '../../engine/module/files/index.js';
import { arg, defineModule, TaskFailure } from '../../engine/module/index.js';
import { compileWildcard } from '../../engine/values/wildcard.js';
import { lines } from '../../engine/module/programs.js';
import { linesDiff, planLines } from './parts/edit-lines.js';
import { words } from './parts/text.js';

interface Entry {
  readonly line: string;
  /** `@cert-authority`, `@revoked` or empty. */
  readonly marker: string;
  readonly hosts: string;
  readonly type: string;
  readonly key: string;
}

function parseEntry(line: string): Entry {
  const fields = line.trimStart().startsWith('#') ? [] : words(line);
  const marker = fields[0]?.startsWith('@') ? fields.shift()! : '';
  const [hosts = '', type = '', key = ''] = fields;
  return { line, marker, hosts, type, key };
}

function isHashed({ hosts }: Entry): boolean {
  return hosts.startsWith('|1|');
}

function covers(entry: Entry, name: string): boolean {
  if (isHashed(entry)) return entry.hosts === hashedName(name, Buffer.from(entry.hosts.split('|')[2]!, 'base64'));
  // Most lines of a long file name one other host.
  if (!/[*?,!]/.test(entry.hosts)) return entry.hosts.toLowerCase() === name;
  // Brackets go around a name that has a port; they are no wildcard.
  const matches = (pattern: string): boolean => compileWildcard(pattern.replace(/^!/, '').replaceAll('[', '[[]'))(name);
  const matching = entry.hosts.toLowerCase().split(',').filter(matches);
  return matching.length > 0 && !matching.some((pattern) => pattern.startsWith('!'));
}

function wantedEntries(text: string, name: string, hashHost: boolean): Entry[] {
  const entries = lines(text)
    .map(parseEntry)
    .filter(({ hosts }) => hosts);
  if (entries.length === 0 || !entries.every((entry) => entry.key && covers(entry, name))) {
    throw new TaskFailure('Host parameter does not match hashed host field in supplied key', { rc: 1 });
  }
  return entries.map((entry) =>
    hashHost ? parseEntry(entry.line.replace(entry.hosts, hashedName(name, randomBytes(20)))) : entry,
  );
}

/** A host has one key of each type. */
function withEntry(entries: readonly Entry[], wanted: Entry, name: string, isKept: boolean): readonly Entry[] {
  const rivals = entries.filter(
    (entry) => entry.type === wanted.type && entry.marker === wanted.marker && covers(entry, name),
  );
  const same = rivals.find(
    (entry) => entry.key === wanted.key && (entry.hosts === wanted.hosts || (isHashed(entry) && isHashed(wanted))),
  );
  if (same && isKept) return entries;
  return [...entries.filter((entry) => entry !== (same ?? rivals[0])), ...(isKept ? [wanted] : [])];
}

export default defineModule({
  name: 'ansible.builtin.known_hosts',
  summary: "Keep a server's public key in a known_hosts file, or out of it.",
  args: {
    name: arg.str('The server, as `name` or `[name]:port`.', { required: true, aliases: ['host'] }),
    key: arg.str('Lines as known_hosts holds them. Without any, `absent` removes all keys of the server.'),
    path: arg.path('The file.', { default: '~/.ssh/known_hosts' }),
    hash_host: arg.bool("Store the server's name as a hash.", { default: false }),
    state: arg.choice(['absent', 'present'], 'Whether the key should be in the file.', { default: 'present' }),
  },
  examples: [{ name: 'old.example.org', state: 'absent' }],
  lock: ({ path }) => path,
  async plan(given, host, task) {
    const { key, path, state } = given;
    const name = given.name.toLowerCase();
    if (!key && state === 'present') throw new TaskFailure('No key specified when adding a host');
    const wanted = key ? wantedEntries(key, name, given.hash_host) : undefined;
    const plan = await planLines(host, task, { path }, (old) => {
      const entries: readonly Entry[] = old.map(parseEntry);
      const next = wanted?.reduce((all, entry) => withEntry(all, entry, name, state === 'present'), entries);
      return (next ?? entries.filter((entry) => entry.marker || !covers(entry, name))).map(({ line }) => line);
    });
    const diff = linesDiff(plan, path);
    const removesNothing = key && state === 'absent' && plan.steps.length === 0;
    if (task.check && !removesNothing) return { steps: plan.steps, diff };
    const echoed = { ...given, state: plan.target.stat ? 'file' : state };
    return withFileKeys(host, { ...plan, diff, result: { ...echoed, key: key ?? null, diff } }, true);
  },
});
