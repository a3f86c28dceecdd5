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
import { lines } from '../../engine/module/programs.js';
import { parseKeys, plainKeyId, type PublicKey, readKeyFrom } from './parts/keys.js';
import { packageLock } from './parts/lock.js';

const DEFAULT_KEYRING = '/etc/apt/trusted.gpg';
const LIST_KEYRINGS = `for file in ${DEFAULT_KEYRING} ${DEFAULT_KEYRING}.d/*.gpg ${DEFAULT_KEYRING}.d/*.asc; do
  [ ! -f "$file" ] || printf '%s\\n' "$file"
done`;

const args = {
  id: arg.str("The key's id or fingerprint. With it, a key that is there is not fetched."),
  url: arg.str('Where to fetch the key.'),
  file: arg.path('A file on the host that holds the key.'),
  data: arg.str('The armored key.'),
  keyserver: arg.str('A server to ask for `id`.'),
  keyring: arg.path(`The keyring to use, in place of \`${DEFAULT_KEYRING}\`.`),
  state: arg.choice(['present', 'absent'], 'Whether apt should trust it.', { default: 'present' }),
  validate_certs: arg.bool("Check the server's certificate.", { default: true }),
};
type Args = ArgumentsOf<typeof args>;
type Keyrings = Map<string, PublicKey[]>;

async function readKeyrings(host: Host, only: string | undefined): Promise<Keyrings> {
  const paths = only ? [only] : lines((await host.run({ script: LIST_KEYRINGS })).stdout);
  const files = await Promise.all(paths.map((path) => host.readFile(path)));
  return new Map(paths.map((path, at) => [path, parseKeys(files[at] ?? Buffer.alloc(0))]));
}

function lookupUrl(keyserver: string, id: string): string {
  const [, scheme = 'hkp', name = '', port] = /^(?:(\w+):\/\/)?([^:/]*)(:\d+)?/.exec(keyserver) ?? [];
  const origin = `${scheme.replace('hkp', 'http')}://${name}${port ?? (scheme === 'hkp' ? ':11371' : '')}`;
  return `${origin}/pks/lookup?op=get&options=mr&search=0x${id}`;
}

async function fetchKeys(
  { data, file, url, keyserver, id = '', validate_certs }: Args,
  host: Host,
): Promise<PublicKey[]> {
  const source = file ?? url ?? (keyserver && lookupUrl(keyserver, plainKeyId(id)));
  if (!data && !source) throw new TaskFailure('needed to specify one of data, file, keyserver or url');
  const keys = parseKeys(source ? await readKeyFrom(host, source, validate_certs) : Buffer.from(data ?? ''));
  if (keys.length === 0) throw new TaskFailure(`Unable to extract key from '${source ?? 'inline data'}'`);
  // A key server may send more than was asked for.
  return keyserver ? keys.filter((key) => isCalled(key, plainKeyId(id))) : keys;
}

function isCalled({ fingerprints }: PublicKey, id: string): boolean {
  return fingerprints.some((fingerprint) => fingerprint.endsWith(id));
}

async function planKeyring(path: string, keys: readonly PublicKey[], host: Host, task: Task): Promise<Plan> {
  if (keys.length === 0) return planRemoval(host, task, { path });
  const bytes = Buffer.concat(keys.flatMap(({ packets }) => packets));
  const armored = `-----BEGIN PGP PUBLIC KEY BLOCK-----\n\n${bytes.toString('base64').replace(/.{1,64}/g, '$&\n')}-----END PGP PUBLIC KEY BLOCK-----\n`;
  return planFile(host, task, { path, content: path.endsWith('.asc') ? armored : bytes, mode: '0644', follow: true });
}

async function changedKeyrings(
  given: Args,
  keyrings: Keyrings,
  id: string,
  fetched: PublicKey[] | undefined,
  host: Host,
): Promise<Keyrings> {
  const holding = [...keyrings].filter(([, keys]) => keys.some((key) => isCalled(key, id)));
  if (given.state === 'absent')
    return new Map(holding.map(([path, keys]) => [path, keys.filter((key) => !isCalled(key, id))]));
  if (holding.length > 0) return new Map();
  const [path, added] = [given.keyring ?? DEFAULT_KEYRING, fetched ?? (await fetchKeys(given, host))];
  if (!added.some((key) => isCalled(key, id))) {
    throw new TaskFailure(
      'apt-key did not return an error, but failed to add the key (check that the id is correct and *not* a subkey)',
    );
  }
  const kept = keyrings.get(path) ?? [];
  if (kept.length === 0 && (await host.stat(path, { follow: true }))?.size) {
    throw new TaskFailure(`${path} is not a keyring that apt can read, so it was left as it is.`);
  }
  return new Map([
    [path, [...kept.filter((old) => !added.some((key) => isCalled(key, old.fingerprints[0] ?? ''))), ...added]],
  ]);
}

export default defineModule({
  name: 'ansible.builtin.apt_key',
  summary: 'Have apt trust a signing key, or stop trusting it.',
  notes: [
    'It edits the keyrings itself, so the host needs neither apt-key nor gpg.',
    'A key that does not match `id` is not added.',
  ],
  args,
  exclusive: [['data', 'file', 'keyserver', 'url']],
  requiredBy: { keyserver: ['id'] },
  examples: [{ url: 'https://example.org/signing-key.asc', keyring: '/etc/apt/trusted.gpg.d/example.gpg' }],
  lock: packageLock,
  async plan(given, host, task) {
    const [keyrings, fetched] = await Promise.all([
      readKeyrings(host, given.keyring),
      given.id ? undefined : fetchKeys(given, host),
    ]);
    const id = given.id ?? fetched?.[0]?.fingerprints[0]?.slice(-16) ?? '';
    const key_id = plainKeyId(id);
    if (!/^([\dA-F]{8}|[\dA-F]{16,})$/.test(key_id)) throw new TaskFailure('Invalid key_id', { id });
    const fp = key_id.slice(-16);
    const idsIn = (rings: Keyrings): string[] =>
      [...rings.values()].flat().flatMap((key) => key.fingerprints.map((long) => long.slice(-fp.length)));
    const changes = await changedKeyrings(given, keyrings, key_id, fetched, host);
    const { steps } = combinePlans(
      ...(await Promise.all([...changes].map(([path, keys]) => planKeyring(path, keys, host, task)))),
    );
    return {
      result: { id, key_id, fp, short_id: key_id.slice(-8), before: idsIn(keyrings) },
      steps,
      report: () => ({ after: idsIn(new Map([...keyrings, ...changes])) }),
    };
  },
});
