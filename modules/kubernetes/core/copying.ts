import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { ReadEntry } from 'tar';
import { type Container, exitOf, runInPod, startInPod } from '../../../engine/kube/streams/exec.js';
import { operand } from '../../../engine/module/files/index.js';
import { type Command, type FileStat, type Host, TaskFailure } from '../../../engine/module/index.js';
import type { Visit } from './cluster.js';

/** A container runtime may never report the end of a program that leaves its input unread. */
const GIVE_UP = 'cat >/dev/null; exit 1';
/** Like `cp`, a file goes into "$1" under the name "$2" if "$1" is a folder. It takes its place only if all "$3" bytes came. */
const RECEIVE_FILE = `to=$1; [ ! -d "$to" ] || to=$to/$2
mkdir -p "$(dirname "$to")" && (umask 077; cat >"$to.$$") &&
  { [ "$(wc -c <"$to.$$")" -eq "$3" ] || ! echo "only a part of $to arrived" >&2; } && chmod "$4" "$to.$$" &&
  { [ -z "$5" ] || chown "$5" "$to.$$" 2>/dev/null || :; } && mv -f "$to.$$" "$to" || { rm -f "$to.$$"; ${GIVE_UP}; }`;
const RECEIVE_FOLDER = `to=$1; [ ! -d "$to" ] || to=$to/$2; shift 2; mkdir -p "$to" && tar -xmf - -C "$to" "$@" || { ${GIVE_UP}; }`;
/** Archives the contents of a folder, or one file, with links followed. */
const SEND = `[ -e "$1" ] || exit 66; if [ -d "$1" ]; then tar -chf - -C "$1" .; else tar -chf - -C "$2" "./$3"; fi`;
const MISSING = 66;

function checked({ rc, stderr }: { rc: number; stderr: string }): void {
  if (rc !== 0) throw new TaskFailure(`Failed to copy object due to: ${stderr.trim() || `exit status ${rc}`}`, { rc });
}

function shell(script: string, ...args: string[]): string[] {
  return ['sh', '-c', script, 'sh', ...args];
}

export async function contentToPod({ client }: Visit, pod: Container, content: string, to: string): Promise<void> {
  const bytes = Buffer.from(content);
  const command = shell(RECEIVE_FILE, operand(to), '', `${bytes.length}`, '600');
  checked(await runInPod(client, pod, command, Readable.from([bytes])));
}

export interface Upload {
  readonly from: string;
  readonly stat: FileStat;
  readonly to: string;
  readonly preserve: boolean;
}

function uploadCommands({ from, stat, to, preserve }: Upload): [send: Command, receive: string[]] {
  const place = [operand(to), posix.basename(from)];
  if (stat.type === 'directory') {
    const flags = preserve ? [] : ['--no-same-permissions', '--no-same-owner'];
    return [['tar', '-cf', '-', '-C', operand(from), '.'], shell(RECEIVE_FOLDER, ...place, ...flags)];
  }
  const mode = (preserve ? stat.mode : stat.mode & 0o755).toString(8);
  const owner = preserve ? `${stat.uid}:${stat.gid}` : '';
  return [['cat', operand(from)], shell(RECEIVE_FILE, ...place, `${stat.size}`, mode, owner)];
}

export async function pathToPod({ client, host }: Visit, pod: Container, upload: Upload): Promise<void> {
  const [send, receive] = uploadCommands(upload);
  const sending = await host.spawn(send);
  sending.done.catch(() => {});
  sending.stdin.end();
  try {
    checked(await runInPod(client, pod, receive, sending.stdout));
    sending.stdout.resume();
    checked(await sending.done);
  } finally {
    sending.stdout.destroy();
  }
}

/** The archive is the pod's word, so only files and folders are taken from it, and only below `root`. */
async function saveEntry(host: Host, entry: ReadEntry, root: string): Promise<void> {
  const below = (path: string): string => operand(posix.join(root, posix.resolve('/', path)));
  const path = below(entry.path);
  if (entry.type === 'File') return saveFile(host, entry, path);
  entry.resume();
  if (entry.type === 'Directory') checked(await host.run(['mkdir', '-p', path]));
  if (entry.type === 'Link') checked(await host.run(['cp', below(entry.linkpath!), path]));
}

async function saveFile(host: Host, entry: ReadEntry, to: string): Promise<void> {
  const mode = (0o666 & ~(await host.identity()).umask).toString(8);
  const args = [to, posix.basename(entry.path), `${entry.size}`, mode];
  const stdin = { size: entry.size, open: () => Readable.from(entry, { objectMode: false }) };
  checked(await host.run({ script: RECEIVE_FILE, args, stdin }));
}

/** Hands each entry of an archive to `save`, in turn, without holding a large one in memory. */
async function eachEntry(archive: Readable, save: (entry: ReadEntry) => Promise<void>): Promise<void> {
  const { Parser } = await import('tar');
  let saved = Promise.resolve();
  let last: ReadEntry | undefined;
  await new Promise<void>((resolve, reject) => {
    const parser = new Parser();
    parser.on('entry', (entry: ReadEntry) => {
      last = entry;
      saved = saved.then(() => save(entry));
      saved.catch(reject);
    });
    parser.on('end', resolve).on('error', reject);
    archive.pipe(parser);
  }).catch((error: unknown) => {
    last?.destroy();
    throw error;
  });
  await saved;
}

export async function pathFromPod({ client, host }: Visit, pod: Container, from: string, to: string): Promise<void> {
  const name = posix.basename(from);
  const root = (await host.stat(to, { follow: true }))?.type === 'directory' ? posix.join(to, name) : to;
  const command = shell(SEND, operand(from), operand(posix.dirname(from)), name);
  const sending = await startInPod(client, pod, command, { stdin: false });
  // A folder's archive starts with the folder itself.
  let isFolder: boolean | undefined;
  const save = (entry: ReadEntry): Promise<void> => {
    isFolder ??= entry.type === 'Directory';
    return isFolder ? saveEntry(host, entry, root) : saveFile(host, entry, operand(root));
  };
  try {
    await eachEntry(sending.stdout, save);
    sending.stdout.resume();
    const [rc, stderr] = await Promise.all([exitOf(sending), text(sending.stderr)]);
    if (rc === MISSING) throw new TaskFailure(`${from} does not exist in remote pod filesystem`);
    checked({ rc, stderr });
  } finally {
    sending.close();
  }
}
