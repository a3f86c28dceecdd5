import { combinePlans, planFile, planRemoval } from '../../engine/module/files/index.js';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type Host,
  type Plan,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { SOURCES_FOLDER } from './apt/sources.js';
import { isArmored, readKeyFrom } from './parts/keys.js';
import { packageLock } from './parts/lock.js';

const words = arg.str('');

/** In the order in which they are written. */
const fields = {
  allow_downgrade_to_insecure: arg.bool('Accept it if it stops being signed.'),
  allow_insecure: arg.bool('Accept it unsigned.'),
  allow_weak: arg.bool('Accept a weak signature.'),
  architectures: arg.list(words, 'Architectures to fetch.'),
  by_hash: arg.bool('Fetch indexes by their hash.'),
  check_date: arg.bool("Trust the host's clock to check its dates."),
  check_valid_until: arg.bool('Refuse an index that has expired.'),
  components: arg.list(words, 'Components, such as `main`.'),
  date_max_future: arg.int('Seconds by which an index may lie in the future.'),
  enabled: arg.bool('Whether apt uses it.'),
  inrelease_path: arg.str('Where its InRelease file is.'),
  languages: arg.list(words, 'Translations to fetch.'),
  name: arg.str('Its name, which also names the file.', { required: true }),
  pdiffs: arg.bool('Update indexes by patches.'),
  signed_by: arg.str("Its key: a URL, a keyring's path, fingerprints or an armored block."),
  suites: arg.list(words, 'Suites, such as `stable`, or a path that ends in `/`.'),
  targets: arg.list(words, 'Kinds of index to fetch.'),
  trusted: arg.bool('Trust it without checking signatures.'),
  types: arg.list(arg.choice(['deb', 'deb-src'], ''), 'Binary packages, sources or both.', { default: ['deb'] }),
  uris: arg.list(words, 'Its addresses.'),
};
type Fields = ArgumentsOf<typeof fields>;

const IRREGULAR: Readonly<Record<string, string>> = { name: 'X-Repolib-Name', uris: 'URIs' };

function fieldLine(key: string, value: Fields[keyof Fields]): string {
  if (value === undefined) return '';
  const label = IRREGULAR[key] ?? key.replaceAll('_', '-').replace(/\b\w/g, (letter) => letter.toUpperCase());
  const text = typeof value === 'boolean' ? (value ? 'yes' : 'no') : [value].flat().join(' ').trim();
  if (!text.includes('\n')) return `${label}: ${text}\n`;
  return `${label}:\n${text
    .split('\n')
    .map((line) => `    ${line.trim() || '.'}\n`)
    .join('')}`;
}

async function planKey(
  signedBy: string,
  stem: string,
  host: Host,
  task: Task,
): Promise<{ file?: string; plan?: Plan }> {
  if (!/^\w+:\/\//.test(signedBy)) return signedBy.startsWith('/') ? { file: signedBy } : {};
  const content = await readKeyFrom(host, signedBy);
  const file = `${stem}.${isArmored(content) ? 'asc' : 'gpg'}`;
  return { file, plan: await planFile(host, task, { path: file, content, mode: '0644', createParents: true }) };
}

export default defineModule({
  name: 'ansible.builtin.deb822_repository',
  summary: 'Keep an apt source, with its key, in a `.sources` file.',
  args: {
    ...fields,
    state: arg.choice(['present', 'absent'], 'Whether the file should exist.', { default: 'present' }),
    mode: arg.raw('Permissions of the file.', { default: '0644' }),
    install_python_debian: arg.bool('play needs nothing installed.', { default: false }),
  },
  examples: [{ name: 'example', uris: ['https://example.org/debian'], suites: ['stable'], components: ['main'] }],
  lock: packageLock,
  async plan(args, host, task) {
    const slug = args.name
      .toLowerCase()
      .replace(/[_\s]+/g, '-')
      .replace(/[^a-z\d-]/g, '');
    if (!slug) throw new TaskFailure(`The name '${args.name}' has no letter or digit to name a file by.`);
    const [dest, keyStem] = [`${SOURCES_FOLDER}/${slug}.sources`, `/etc/apt/keyrings/${slug}`];
    if (args.state === 'absent') {
      const removals = [dest, `${keyStem}.asc`, `${keyStem}.gpg`].map((path) => planRemoval(host, task, { path }));
      return combinePlans(...(await Promise.all(removals)), {
        result: { repo: null, dest, key_filename: `${keyStem}.gpg` },
      });
    }
    const key = await planKey(args.signed_by ?? '', keyStem, host, task);
    const values: Fields = { ...args, signed_by: key.file ?? args.signed_by };
    const repo = (Object.keys(fields) as (keyof Fields)[]).map((name) => fieldLine(name, values[name])).join('');
    const file = await planFile(host, task, { path: dest, content: repo, mode: args.mode, createParents: true });
    return combinePlans({ steps: key.plan?.steps }, file, {
      result: { repo, key_filename: key.file ?? null, checksum: undefined },
    });
  },
});
