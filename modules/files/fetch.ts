import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { chmod, mkdir } from 'node:fs/promises';
import { dirname, join, posix, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { digest, maxDiffSize, operand, readForDiff } from '../../engine/module/files/index.js';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type Host,
  PlayError,
  type Plan,
  type Result,
  Unreadable,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { baseFolder } from '../../engine/template/search.js';
import { Draft } from '../../engine/values/draft.js';
import { expandHome, isFolder, reasonOf, statOf } from '../../engine/values/local-files.js';
import { withProgress } from '../../engine/module/files/progress.js';
import { fileSource } from '../../engine/module/files/source.js';

const args = {
  src: arg.path('The file on the host.', { required: true }),
  dest: arg.str('A folder on the controller. The file is saved in it as HOST/src.', { required: true }),
  flat: arg.bool('Save as dest itself or, if dest ends in a slash, in it by the same name.', { default: false }),
  fail_on_missing: arg.bool('Fail if src is missing or is a folder.', { default: true }),
  validate_checksum: arg.bool("Compare what arrived with the host's checksum.", { default: true }),
};
type Args = ArgumentsOf<typeof args>;

/** `src` may come from the host, so whatever it holds, the result stays inside `dest`. */
function localPath({ src, dest, flat }: Args, task: Task): string {
  const base = resolve(baseFolder(task.templates), expandHome(dest));
  if (flat && !dest.endsWith('/')) {
    if (!isFolder(base)) return base;
    throw new TaskFailure(
      'dest is an existing directory, use a trailing slash if you want to fetch src into that directory',
    );
  }
  const folder = flat ? base : join(base, task.inventoryHostname);
  const path = join(folder, flat ? posix.basename(src) : src);
  if ([base, folder].every((outer) => path.startsWith(join(outer, '/')))) return path;
  throw new TaskFailure(`Detected directory traversal, expected to be contained in '${folder}' but got '${path}'`);
}

async function* download(host: Host, src: string, started: () => void): AsyncGenerator<Buffer> {
  const { stdin, stdout, done } = await host.spawn(['cat', operand(src)]);
  // If the file cannot be saved, nothing waits for this.
  done.catch(() => undefined);
  stdin.end();
  started();
  yield* stdout;
  const { rc, stderr } = await done;
  if (rc !== 0) throw new TaskFailure(`Could not read ${src}: ${stderr.trim()}`);
}

/** Writes a file atomically, if `verify` accepts its SHA-1, and returns that. */
async function save(
  dest: string,
  chunks: AsyncIterable<Buffer> | Buffer[],
  verify: (checksum: string) => Promise<void>,
): Promise<string> {
  const draft = new Draft(dest);
  const mode = statOf(dest)?.mode;
  const hash = createHash('sha1');
  async function* hashed(): AsyncGenerator<Buffer> {
    for await (const chunk of chunks) {
      hash.update(chunk);
      yield chunk;
    }
  }
  try {
    await mkdir(dirname(draft.path), { recursive: true });
    await pipeline(hashed, createWriteStream(draft.path, { flags: 'wx', mode, highWaterMark: 1 << 20 }));
    const checksum = hash.digest('hex');
    await verify(checksum);
    if (mode !== undefined) await chmod(draft.path, mode);
    draft.commit();
    return checksum;
  } catch (error) {
    draft.discard();
    throw error instanceof PlayError ? error : new TaskFailure(`Could not save ${dest}: ${reasonOf(error)}`);
  }
}

async function planFetch(given: Args, host: Host, task: Task): Promise<Plan> {
  const { src: file, fail_on_missing, validate_checksum } = given;
  const [stat, start] = await Promise.all([
    host.stat(file, { follow: true }).catch((error: unknown) => {
      if (error instanceof Unreadable) return error;
      throw error;
    }),
    readForDiff(host, task, file),
  ]);
  if (stat instanceof Unreadable) {
    const msg = `Failed to get information on remote file (${file}): ${stat.reason}`;
    if (fail_on_missing) throw new TaskFailure(msg);
    return { result: { changed: false, msg: `${msg}, ignored` } };
  }
  if (stat?.type !== 'file') {
    const msg = stat
      ? 'remote file is a directory, fetch cannot work on directories'
      : 'the remote file does not exist';
    const ignored = `${msg}, not transferring, ignored`;
    if (fail_on_missing) throw new TaskFailure(stat ? msg : ignored);
    return { result: { changed: false, msg: ignored, file: stat ? undefined : file } };
  }
  const dest = localPath(given, task);
  const whole = start.length > 0 && start.length <= maxDiffSize(task) ? start : undefined;
  const md5sum = whole || stat.size === 0 ? digest(start, 'md5') : null;
  const present = statOf(dest);
  const comparable = present?.isFile() && present.size === (whole?.length ?? stat.size);
  let hashing = whole && Promise.resolve<string | undefined>(digest(whole));
  const remote = (): Promise<string | undefined> => (hashing ??= host.checksum(file));
  // The host hashes while the file is read here, or while it travels.
  const startHashing = (): void => void (comparable || validate_checksum ? remote().catch(() => undefined) : undefined);
  if (present && comparable) {
    startHashing();
    const checksum = await (await fileSource(dest, present, task, { decrypt: false, hold: false })).computeChecksum();
    if (checksum === (await remote())) return { result: { changed: false, file, dest, checksum, md5sum } };
  }
  const verify = async (checksum: string): Promise<void> => {
    if (!validate_checksum || checksum === (await remote())) return;
    throw new TaskFailure('checksum mismatch', { file, dest, checksum, remote_checksum: await remote() });
  };
  const apply = async (): Promise<Result> => {
    const chunks = whole ? [whole] : withProgress(download(host, file, startHashing), stat.size, task);
    const checksum = await save(dest, chunks, verify);
    return { changed: true, file, dest, checksum, md5sum, remote_checksum: checksum, remote_md5sum: null };
  };
  return { apply };
}

export default defineModule({
  name: 'ansible.builtin.fetch',
  summary: "Copy a host's file to the controller.",
  notes: ['`md5sum` is null for a file over 100 kB.'],
  args,
  examples: [{ src: '/etc/kubernetes/admin.conf', dest: 'kubeconfigs/', flat: true }],
  plan(given, host, task) {
    if (!task.check) return planFetch(given, host, task);
    return {
      result: { changed: false, skipped: true, msg: 'check mode not (yet) supported for this module' },
      isSkipFinal: true,
    };
  },
});
