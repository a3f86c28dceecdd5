import { posix } from 'node:path';
import { carryOut } from '../../engine/module/carry-out.js';
import { fileKeys, operand, withFileKeys } from '../../engine/module/files/index.js';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type Host,
  type Step,
  type Task,
  TaskFailure,
  type UserEntry,
} from '../../engine/module/index.js';
import { parseKeys, type PublicKey, rewritten, splitOptions, withKeys, withoutKeys } from './accounts/public-keys.js';
import { linesDiff, type LinesPlan, planLines } from './parts/edit-lines.js';
import { checkOneLine } from './parts/text.js';

const args = {
  user: arg.str('The account that the keys may log in to.', { required: true }),
  key: arg.str('Public keys, one a line, or an `http(s)://` or `file://` address from which the host reads them.', {
    required: true,
  }),
  state: arg.choice(['absent', 'present'], 'Whether the keys should be in the file.', { default: 'present' }),
  path: arg.path("The file. By default, the account's ~/.ssh/authorized_keys."),
  manage_dir: arg.bool("Create the file's folder, and give it to the account with mode 0700.", { default: true }),
  key_options: arg.str('Options to put before each key, such as `no-pty`.'),
  comment: arg.str("A comment in place of each key's own."),
  exclusive: arg.bool('Remove everything else from the file.', { default: false }),
  follow: arg.bool('If the file is a link, write to its target.', { default: false }),
  validate_certs: arg.bool('Check the certificate of an `https://` address.', { default: true }),
};

type Args = ArgumentsOf<typeof args>;

async function keyText({ key, validate_certs }: Args, host: Host, task: Task): Promise<string> {
  if (key.startsWith('file://')) {
    const bytes = await host.readFile(key.slice('file://'.length));
    if (!bytes) throw new TaskFailure(`Path to a key file not found: ${key.slice('file://'.length)}`);
    return bytes.toString();
  }
  if (!/^https?:/.test(key)) return key;
  const request = await task.planModule('ansible.builtin.uri', { url: key, return_content: true, validate_certs });
  const { content, status } = await carryOut(request, host, false);
  if (status !== 200 || typeof content !== 'string') throw new TaskFailure(`Error getting key from: ${key}`);
  return content;
}

async function wantedKeys(wanted: Args, host: Host, task: Task): Promise<PublicKey[]> {
  const { key_options, comment } = wanted;
  checkOneLine({ key_options, comment });
  return parseKeys(await keyText(wanted, host, task)).map((key) => ({
    ...key,
    ...(key_options !== undefined && { options: splitOptions(key_options) }),
    ...(comment !== undefined && { comment: comment }),
  }));
}

function ownFolder(path: string, { uid, gid }: UserEntry): Step {
  const script = '{ [ -d "$1" ] || mkdir -m 700 "$1"; } && chown "$2" "$1" && chmod 700 "$1"';
  return { script, args: [operand(posix.dirname(path)), `${uid}:${gid}`] };
}

function keyFileOf({ path }: Args, home: string): string {
  return path ?? posix.join(home, '.ssh/authorized_keys');
}

function usualHome(user: string): string {
  return user === 'root' ? '/root' : `/home/${posix.basename(user)}`;
}

export default defineModule({
  name: 'ansible.posix.authorized_key',
  summary: "Keep public keys in an account's authorized_keys, or out of it.",
  notes: ['Two lines with the same key both stay, where Ansible keeps the last.'],
  args,
  examples: [{ user: 'deploy', key: 'https://example.org/deploy.keys', exclusive: true }],
  lock: ({ path, user }) => path ?? `~${user}/.ssh/authorized_keys`,
  async plan(wanted, host, task) {
    const { user, state, follow } = wanted;
    const keys = await wantedKeys(wanted, host, task);
    const finding = host.user(user);
    const edit = (path: string): Promise<LinesPlan> =>
      planLines(host, task, { path, follow, mode: '0600', createParents: true, ids: finding }, (lines) =>
        rewritten(lines, state === 'present' ? withKeys(lines, keys, wanted.exclusive) : withoutKeys(lines, keys)),
      );
    // The file is read where it usually is, beside the account, and again only if the home is elsewhere.
    const likely = keyFileOf(wanted, usualHome(user));
    const hoped = edit(likely);
    const [account] = await Promise.all([finding, hoped.catch(() => undefined)]);
    if (!account && !task.check)
      throw new TaskFailure(`Failed to lookup user ${user}: "getpwnam(): name not found: '${user}'"`);
    const keyfile = account ? keyFileOf(wanted, account.home) : wanted.path;
    if (!keyfile)
      throw new TaskFailure('Either user must exist or you must provide full path to key file in check mode');
    const plan = await (keyfile === likely ? hoped : edit(keyfile));
    const folder = account && wanted.manage_dir ? [ownFolder(keyfile, account)] : [];
    const echoed = Object.fromEntries(Object.entries(wanted).map(([name, value]) => [name, value ?? null]));
    const outcome = {
      ...plan,
      steps: plan.contentChanged ? [...folder, ...plan.steps] : [],
      diff: linesDiff(plan, keyfile),
      result: { ...echoed, keyfile },
    };
    if (!wanted.path) return outcome;
    // The file's own `state` takes the place of the argument.
    return withFileKeys(host, { ...outcome, result: { ...outcome.result, ...fileKeys(plan.target) } }, follow);
  },
});
