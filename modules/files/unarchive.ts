import { posix } from 'node:path';
import { carryOut, runSteps } from '../../engine/module/carry-out.js';
import {
  attributeStepsForAll,
  fileArgs,
  fileKeys,
  inspect,
  observeFile,
  requireAccounts,
  statAll,
  type Target,
  targetsOf,
  within,
} from '../../engine/module/files/index.js';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  Unstartable,
  type Host,
  type Result,
  type Step,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { offeringScratch, type Scratch, scratchRoot } from '../../engine/module/scratch.js';
import { allInOrder } from '../../engine/support/in-order.js';
import { rehearsedWithDiff } from './parts/late-diff.js';
import { fileSource, findSource } from '../../engine/module/files/source.js';
import { unpacked, type Unpacker, unpackerFor } from './parts/unpackers.js';

const args = {
  src: arg.str('A tar or zip archive on the controller or, with remote_src, on the host or at a URL.', {
    required: true,
  }),
  dest: arg.path('The folder to unpack into. It must exist.', { required: true }),
  remote_src: arg.bool('src is on the host, or is a URL.'),
  copy: arg.bool('The opposite of remote_src.'),
  creates: arg.path('Do nothing if this exists.'),
  include: arg.list(arg.str(''), 'Unpack only these.', { default: [] }),
  exclude: arg.list(arg.str(''), 'Leave these out.', { default: [] }),
  extra_opts: arg.list(arg.str(''), 'More options for tar or unzip.', { default: [] }),
  keep_newer: arg.bool("Keep files that are newer than the archive's.", { default: false }),
  list_files: arg.bool('Report what the archive holds, as files.', { default: false }),
  decrypt: arg.bool('Decrypt a vaulted src.', { default: true }),
  validate_certs: arg.bool("Check the server's certificate.", { default: true }),
  io_buffer_size: arg.int("Tunes Ansible's reading, and has no effect here.", { default: 65_536 }),
  ...fileArgs,
};
type Args = ArgumentsOf<typeof args>;

/** An archive on the host, and the folder that it is for. */
interface Arrival {
  readonly folder: Target;
  readonly src: string;
  readonly unpacker: Unpacker;
  /** The folder's keys for the result, if nothing changes. */
  readonly keys: Result;
}

function isRemote({ remote_src, copy }: Args): boolean {
  return remote_src ?? copy === false;
}

async function readFolder(given: Args, host: Host): Promise<Pick<Arrival, 'folder' | 'keys'>> {
  const { dest: path } = given;
  const identity = await host.identity();
  const [folder, keys] = await Promise.all([
    inspect(host, identity, path, { ...given, follow: true }),
    observeFile(host, { path, identity, stat: undefined }),
  ]);
  if (folder.stat?.type !== 'directory') throw new Unstartable(`dest '${path}' must be an existing dir`);
  return { folder, keys };
}

/** Other options of tar's might do something even while it only lists, so they wait until all is known to be in order. */
function onlyRenames({ extra_opts }: Args): boolean {
  return extra_opts.every((word) => /^(--(strip|transform|xform|wildcards|no-same-|exclude)|\d+$)/.test(word));
}

async function examine(given: Args, host: Host, task: Task, scratch: Scratch, archive: string): Promise<Unpacker> {
  const identity = await host.identity();
  return unpackerFor({ host, identity, archive, scratch, options: given }, !task.check && onlyRenames(given));
}

async function findOnHost(given: Args, host: Host, task: Task, scratch: Scratch): Promise<Arrival> {
  const src = await host.expandPath(given.src);
  const requireSource = async (): Promise<void> => {
    if (!(await host.stat(src, { follow: true }))) throw new TaskFailure(`Source '${src}' does not exist`);
  };
  const [place, , unpacker] = await allInOrder([
    readFolder(given, host),
    requireSource(),
    examine(given, host, task, scratch, src),
  ]);
  return { ...place, src, unpacker };
}

/** Downloads or sends the archive into the scratch folder. */
async function bring(given: Args, host: Host, task: Task, scratch: Scratch): Promise<Arrival> {
  const { decrypt, validate_certs } = given;
  const [place, staging] = await allInOrder([readFolder(given, host), scratch.folder()]);
  const src = within(staging, `archive${posix.extname(given.src).replace(/\W+\w*\W.*/s, '')}`);
  if (isRemote(given)) {
    const download = await task.planModule('ansible.builtin.get_url', { url: given.src, dest: src, validate_certs });
    await carryOut(download, host, false);
    return { ...place, src, unpacker: await examine(given, host, task, scratch, src) };
  }
  const { path, stat } = findSource(given.src, 'files', task);
  const stdin = (await fileSource(path, stat, task, { decrypt, hold: true })).input(task);
  const [, unpacker] = await allInOrder([
    runSteps([{ script: 'cat >"$1"', args: [src], stdin }], host),
    examine(given, host, task, scratch, src),
  ]);
  return { ...place, src, unpacker };
}

/** Steps that give the unpacked files, and the folders that they imply at the top, the wanted attributes. */
async function settleSteps(given: Args, host: Host, folder: Target, files: readonly string[]): Promise<Step[]> {
  if (!Object.keys(fileArgs).some((name) => given[name as keyof Args])) return [];
  const inside = files.filter((name) => !name.split('/').includes('..')).map((name) => name.replace(/^\/+|\/+$/g, ''));
  const paths = [...new Set(inside.flatMap((name) => [name.split('/')[0]!, name]))].map((name) =>
    within(folder.path, name),
  );
  const stats = await statAll(host, paths);
  const entries = paths.flatMap((path, at) => (stats[at] ? { path, stat: stats[at] } : []));
  return attributeStepsForAll(await targetsOf(host, entries, folder, given), given);
}

function skipped(msg: string): Result {
  return { changed: false, skipped: true, msg };
}

async function unarchive(given: Args, host: Host, task: Task, scratch: Scratch): Promise<Result> {
  const { dest } = given;
  const arrive = isRemote(given) && !given.src.includes('://') ? findOnHost : bring;
  const { folder, src, unpacker, keys } = await arrive(given, host, task, scratch);
  const { handler, command } = unpacker;
  if (task.check && handler !== 'ZipArchive') {
    return skipped('remote module (ansible.legacy.unarchive) does not support check mode when using gtar');
  }
  const { files, differences } = await unpacker.survey();
  const diff = task.diff && differences.length > 0 ? { prepared: `${differences.join('\n')}\n` } : undefined;
  const result = { handler, dest, src, diff, files: given.list_files ? files : undefined };
  if (task.check && differences.length > 0) return { ...result, ...fileKeys(folder), changed: true };
  requireAccounts(folder, given);
  const extract = async (): Promise<Result> => {
    const { rc, stdout, stderr } = await host.run(command);
    const extract_results = { cmd: command, rc, out: stdout, err: stderr };
    if (unpacked(command, rc)) return extract_results;
    throw new TaskFailure(`failed to unpack ${src} to ${dest}`, { ...result, extract_results });
  };
  const isStale = differences.length > 0;
  const [extract_results, steps, unpackedKeys] = await allInOrder([
    isStale ? extract() : undefined,
    settleSteps(given, host, folder, files),
    isStale ? observeFile(host, folder) : keys,
    scratch.remove(),
  ]);
  const settled = await carryOut({ steps, observe: () => observeFile(host, folder) }, host, task.check);
  return { ...result, extract_results, ...unpackedKeys, ...settled, changed: isStale || steps.length > 0 };
}

export default defineModule({
  name: 'ansible.builtin.unarchive',
  summary: 'Unpack a tar or zip archive on the host.',
  notes: [
    'The host needs tar or unzip. Unless its tar is GNU tar, the archive is first unpacked under `remote_tmp` to compare it.',
    'As in Ansible, a check skips a tar archive. It also skips a URL.',
  ],
  args,
  exclusive: [
    ['include', 'exclude'],
    ['copy', 'remote_src'],
  ],
  examples: [{ src: 'app-1.2.tar.gz', dest: '/opt/app', extra_opts: ['--strip-components=1'] }],
  lock: ({ dest }) => dest,
  async plan(given, host, task) {
    const { creates } = given;
    if (creates && (await host.stat(creates, { follow: true })))
      return { result: skipped(`skipped, since ${creates} exists`), isSkipFinal: true };
    if (task.check && given.src.includes('://')) {
      await readFolder(given, host);
      return { result: skipped('A check does not download the archive.') };
    }
    const root = await scratchRoot(host, task);
    return rehearsedWithDiff(task, () =>
      offeringScratch(host, root, (scratch) => unarchive(given, host, task, scratch)),
    );
  },
});
