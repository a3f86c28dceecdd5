import { arg, defineModule, type Host, TaskFailure } from '../../engine/module/index.js';
import { lines, requireProgram } from '../../engine/module/programs.js';
import { allInOrder } from '../../engine/support/in-order.js';
import { isArmored, parseKeys, plainKeyId, readKeyFrom } from './parts/keys.js';
import { packageLock } from './parts/lock.js';

const IMPORT = 'file=$(mktemp) || exit; cat >"$file" && rpm --import "$file"; status=$?; rm -f "$file"; exit $status';

/** rpm keeps each key as a package whose version is the end of the key's fingerprint or, since rpm 6, all of it. */
async function installedKeys(host: Host): Promise<string[]> {
  const [{ rc, stdout }] = await Promise.all([
    host.run(['rpm', '-q', 'gpg-pubkey', '--qf', '%{version}\\n']),
    requireProgram(host, 'rpm'),
  ]);
  return rc === 0 ? lines(stdout) : [];
}

function pythonSet(items: readonly string[]): string {
  return `{${items.map((item) => `'${item}'`).join(', ')}}`;
}

export default defineModule({
  name: 'ansible.builtin.rpm_key',
  summary: 'Have rpm trust a signing key, or stop trusting it.',
  args: {
    key: arg.str('A URL, a file on the host, or the id of a key to remove.', { required: true }),
    state: arg.choice(['present', 'absent'], 'Whether rpm should trust it.', { default: 'present' }),
    fingerprint: arg.list(arg.str(''), 'Fingerprints, of which the key must have one.'),
    validate_certs: arg.bool("Check the server's certificate.", { default: true }),
  },
  examples: [{ key: 'https://example.org/RPM-GPG-KEY' }],
  lock: packageLock,
  async plan({ key, state, fingerprint = [], validate_certs }, host) {
    const [bytes, versions] = await allInOrder([
      /^(0x)?[\da-f]{8,}$/i.test(key.trim()) ? undefined : readKeyFrom(host, key, validate_certs),
      installedKeys(host),
    ]);
    const own = bytes && isArmored(bytes) ? parseKeys(bytes).flatMap(({ fingerprints }) => fingerprints) : [];
    if (bytes && own.length === 0) throw new TaskFailure(`Not a public key: ${key}`);
    const id = own[0] ?? plainKeyId(key);
    const version = versions.find((each) => id.endsWith(each.toUpperCase()) || each.toUpperCase().endsWith(id));
    if (state === 'absent')
      return { steps: version ? [['rpm', '--erase', '--allmatches', `gpg-pubkey-${version}`]] : [] };
    if (version) return {};
    if (!bytes) throw new TaskFailure('When importing a key, a valid file must be given');
    const wanted = fingerprint.map(plainKeyId).filter(Boolean);
    if (wanted.length > 0 && !wanted.some((one) => own.includes(one))) {
      throw new TaskFailure(
        `The specified fingerprint, '${pythonSet(wanted)}', does not match any key fingerprints in '${pythonSet(own)}'`,
      );
    }
    return { steps: [{ script: IMPORT, stdin: bytes }] };
  },
});
