import { posix } from 'node:path';
import { carryOut } from '../../engine/module/carry-out.js';
import {
  attributeStepsForAll,
  fileArgs,
  fileKeys,
  inspect,
  observeFile,
  requireAccounts,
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
import { scratchRoot, withScratch } from '../../engine/module/scratch.js';
import { rehearsedWithDiff } from './parts/late-diff.js';
import { fileSource, findSource } from '../../engine/module/files/source.js';
import { unpacked, unpackerFor } from './parts/unpackers.js';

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

/** Gets the archive onto the host, and returns its path there. */
async function obtain(given: Args, host: Host, task: Task, scratch: string): Promise<string> {
  const { src, decrypt, validate_certs } = given;
  const copy = within(scratch, `archive${posix.extname(src).replace(/\W+\w*\W.*/s, '')}`);
  if (!(given.remote_src ?? given.copy === false)) {
    const { path, stat } = findSource(src, 'files', task);
    const stdin = (await fileSource(path, stat, task, { decrypt, hold: true })).input(task);
    await carryOut({ steps: [{ script: 'cat >"$1"', args: [copy], stdin }] }, host, false);
    return copy;
  }
  if (src.includes('://')) {
    await carryOut(
      await task.planModule('ansible.builtin.get_url', { url: src, dest: copy, validate_certs }),
      host,
      false,
    );
    return copy;
  }
  const path = await host.expandPath(src);
  if (await host.stat(path, { follow: true })) return path;
  throw new TaskFailure(`Source '${path}' does not exist`);
}

/** Steps that give the unpacked files, and the folders that they imply at the top, the wanted attributes. */
async function settleSteps(given: Args, host: Host, folder: Target, files: readonly string[]): Promise<Step[]> {
  if (!Object.keys(fileArgs).some((name) => given[name as keyof Args])) return [];
  const inside = files.filter((name) => !name.split('/').includes('..')).map((name) => name.replace(/^\/+|\/+$/g, ''));
  const paths = [...new Set(inside.flatMap((name) => [name.split('/')[0]!, name]))].map((name) =>
    within(folder.path, name),
  );
  const entries = await Promise.all(paths.map(async (path) => ({ path, stat: await host.stat(path) })));
  return attributeStepsForAll(
    await targetsOf(
      host,
      entries.filter(({ stat }) => stat),
      folder,
      given,
    ),
    given,
  );
}

function skipped(msg: string): Result {
  return { changed: false, skipped: true, msg };
}

async function unarchive(given: Args, host: Host, task: Task, folder: Target, scratch: string): Promise<Result> {
  const { dest } = given;
  const src = await obtain(given, host, task, scratch);
  const unpacker = await unpackerFor({ host, identity: folder.identity, archive: src, scratch, options: given });
  const { handler, command } = unpacker;
  if (task.check && handler !== 'ZipArchive') {
    return skipped('remote module (ansible.legacy.unarchive) does not support check mode when using gtar');
  }
  const { files, differences } = await unpacker.survey();
  const diff = task.diff && differences.length > 0 ? { prepared: `${differences.join('\n')}\n` } : undefined;
  const result = { handler, dest, src, diff, files: given.list_files ? files : undefined };
  if (task.check && differences.length > 0) return { ...result, ...fileKeys(folder), changed: true };
  requireAccounts(folder, given);
  let extract_results;
  if (differences.length > 0) {
    const { rc, stdout, stderr } = await host.run(command);
    extract_results = { cmd: command, rc, out: stdout, err: stderr };
    if (!unpacked(command, rc))
      throw new TaskFailure(`failed to unpack ${src} to ${dest}`, { ...result, extract_results });
  }
  const steps = await settleSteps(given, host, folder, files);
  await carryOut({ steps }, host, task.check);
  return {
    ...result,
    extract_results,
    ...(await observeFile(host, folder)),
    changed: differences.length + steps.length > 0,
  };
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
    const { dest, creates } = given;
    const identity = await host.identity();
    const [folder, created, root] = await Promise.all([
      inspect(host, identity, dest, { ...given, follow: true }),
      creates ? host.stat(creates, { follow: true }) : undefined,
      scratchRoot(host, task),
    ]);
    if (created) return { result: skipped(`skipped, since ${creates} exists`), isSkipFinal: true };
    if (folder.stat?.type !== 'directory') throw new Unstartable(`dest '${dest}' must be an existing dir`);
    if (task.check && given.src.includes('://')) return { result: skipped('A check does not download the archive.') };
    return rehearsedWithDiff(task, () =>
      withScratch(host, root, (scratch) => unarchive(given, host, task, folder, scratch)),
    );
  },
});
