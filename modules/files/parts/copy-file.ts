import { posix } from 'node:path';
import {
  attributeDiff,
  contentDiff,
  digest,
  fileKeys,
  type FilePlan,
  type FileRequest,
  folderSteps,
  foldersTo,
  followLink,
  inspect,
  observeFile,
  planTarget,
  readForDiff,
  type Target,
  within,
} from '../../../engine/module/files/index.js';
import {
  arg,
  type Host,
  type Plan,
  type Result,
  type Step,
  type Task,
  TaskFailure,
  type Value,
} from '../../../engine/module/index.js';
import { Unreadable } from '../../../engine/host/host.js';
import { PlayError } from '../../../engine/values/errors.js';
import type { Source } from '../../../engine/module/files/source.js';

/** Hashing this many bytes in vain takes about as long as a round trip to a distant host. */
const QUICK_TO_HASH = 16 * 2 ** 20;

/** The arguments that `copy` and `template` share, beside `fileArgs` and `writeArgs`. */
export const destinationArgs = {
  dest: arg.path('Where it goes. In a folder, or with a last slash, the file keeps its name.', { required: true }),
  force: arg.bool('Replace a file that differs. If false or null, only create a missing one.', {
    default: true,
    ifNull: false,
  }),
  follow: arg.bool('Write to what a link at dest points to, rather than replacing the link.', { default: false }),
  directory_mode: arg.raw('Permissions for the folders that are created.'),
  checksum: arg.str('The SHA-1 that the file must have.'),
};

export interface CopyRequest extends Omit<FileRequest, 'path'> {
  readonly dest: string;
  readonly force: boolean;
  readonly directory_mode?: Value;
  readonly checksum?: string;
}

/** What is at a file's destination. */
export interface Destination {
  readonly target: Target;
  readonly checksum?: string;
  /** The file's start, under `--diff`. */
  readonly old?: Buffer;
  /** The end of a link that is followed. */
  readonly real?: string;
  /** Steps that make the folder it goes in. */
  readonly prepare?: readonly Step[];
}

/** Looks at `dest` and, in case it is a folder, at `name` in it, in one round trip. */
export async function findDestination(
  host: Host,
  task: Task,
  request: CopyRequest,
  name: string | undefined,
  withChecksum: boolean,
): Promise<Destination> {
  const { dest, follow, force } = request;
  const identity = await host.identity();
  const inFolder = name === undefined ? [] : [within(dest, name)];
  const paths = dest.endsWith('/') ? inFolder : [dest, ...inFolder];
  // Reads of one kind stand together, so that they share a fork.
  const [folder, targets, checksums, olds, links] = await Promise.all([
    host.stat(within(dest, ''), { follow }),
    Promise.all(paths.map((path) => inspect(host, identity, path, request))),
    Promise.all(
      paths.map(async (path) => (withChecksum && force ? host.checksum(path).catch(() => undefined) : undefined)),
    ),
    Promise.all(paths.map(async (path) => (task.diff ? readForDiff(host, task, path) : undefined))),
    Promise.all(paths.map(async (path) => (follow ? followLink(host, path) : undefined))),
  ]);
  const intoFolder = folder?.type === 'directory' || dest.endsWith('/');
  if (intoFolder && name === undefined) throw new TaskFailure('can not use content with a dir as dest');
  const at = intoFolder ? paths.length - 1 : 0;
  const target = targets[at]!;
  const prepare = intoFolder && !folder ? folderSteps({ ...target, path: dest }, folderAttributes(request)) : [];
  return { target, checksum: checksums[at], old: olds[at], real: target.stat && links[at]?.real, prepare };
}

function unreachable(dest: string, reason: string): PlayError {
  return new PlayError(`Failed to get information on remote file (${dest}): ${reason}`);
}

/** Fails a check if a file stands where `folder` or one above it should be. Outside a check, the write finds that. */
export async function requireWayTo(host: Host, task: Task, folder: string, dest: string): Promise<void> {
  if (!task.check) return;
  await host.identity();
  const stats = await Promise.all(
    foldersTo(folder).map((path) => host.stat(path, { follow: true }).catch(() => undefined)),
  );
  if (stats.some((stat) => stat && stat.type !== 'directory')) throw unreachable(dest, 'Not a directory');
}

export function folderAttributes(request: CopyRequest): CopyRequest {
  return { ...request, mode: request.directory_mode, attributes: undefined };
}

/** The request for writing one file, with `preserve` read from its source. */
export function fileRequest(request: CopyRequest, path: string, sourceMode: number | undefined): FileRequest {
  return {
    ...request,
    path,
    mode: request.mode === 'preserve' ? sourceMode : request.mode,
    onInvalid: ({ rc, stdout, stderr }) => ({ msg: 'failed to validate', exit_status: rc, stdout, stderr }),
  };
}

export function requireChecksum({ checksum: expected }: CopyRequest, checksum: string | undefined): void {
  if (!expected || expected === checksum) return;
  const msg = 'Copied file does not match the expected checksum. Transfer failed.';
  throw new TaskFailure(msg, { checksum, expected_checksum: expected });
}

/** Adds `result` to each step's failure. */
function failingWith(steps: readonly Step[], result: () => Result): Step[] {
  return steps.map((step) => {
    if (!('onFailure' in step)) return step;
    return { ...step, onFailure: (output) => ({ ...result(), ...step.onFailure?.(output) }) };
  });
}

function describeUnwritten(host: Host, task: Task, plan: FilePlan, result: Result, follow?: boolean): Plan {
  return {
    steps: plan.steps,
    result: { ...result, ...fileKeys(plan.target), diff: task.diff ? undefined : [] },
    diff: attributeDiff(plan),
    observe: () => observeFile(host, plan.target, follow),
  };
}

/** Brings one file from the controller to a destination that has been read. */
function planUpload(host: Host, task: Task, request: CopyRequest, source: Source, destination: Destination): Plan {
  const { target, old, prepare = [] } = destination;
  const dest = destination.real ?? target.path;
  if (target.stat && !request.force) return { result: { dest: request.dest, src: source.path } };
  const write = fileRequest(request, target.path, source.mode);
  if (source.checksum && source.checksum === destination.checksum && target.stat?.type !== 'link') {
    const result = { checksum: source.checksum, dest, path: dest };
    return describeUnwritten(host, task, planTarget(host, task, target, write), result, request.follow);
  }
  requireChecksum(request, source.checksum);
  const stdin = source.input(task);
  // A link that leads nowhere is replaced, even with `follow`.
  const { steps, backupFile } = planTarget(
    host,
    task,
    { ...target, path: dest },
    { ...write, follow: false },
    { stdin },
  );
  const headers = { before_header: target.stat && target.path, after_header: source.path ?? target.path };
  return {
    steps: [...prepare, ...failingWith(steps, () => ({ checksum: source.checksum }))],
    diff: old && [contentDiff(task, old, stdin, headers)],
    result: { diff: task.diff ? undefined : [] },
    observe: () => observeFile(host, target, request.follow),
    report: () => ({
      dest,
      src: source.path ?? dest,
      checksum: source.checksum,
      md5sum: stdin instanceof Uint8Array ? digest(stdin, 'md5') : null,
      backup_file: backupFile,
    }),
  };
}

export async function planCopy(host: Host, task: Task, request: CopyRequest, source: Source): Promise<Plan> {
  const name = source.path && posix.basename(source.path);
  if (request.checksum) await source.computeChecksum();
  const isQuick = source.size <= QUICK_TO_HASH;
  const { dest } = request;
  const path = dest.endsWith('/') ? within(dest, name ?? '') : dest;
  let [destination] = await Promise.all([
    findDestination(host, task, request, name, isQuick).catch((error: unknown) => {
      throw error instanceof Unreadable ? unreachable(path, error.reason) : error;
    }),
    requireWayTo(host, task, posix.dirname(path), path),
    isQuick && request.force ? source.computeChecksum() : undefined,
  ]);
  // A larger file is hashed only if its size does not already tell, and then on both sides at once.
  if (!isQuick && request.force && destination.target.stat?.size === source.size) {
    const [checksum] = await Promise.all([host.checksum(destination.target.path), source.computeChecksum()]);
    destination = { ...destination, checksum };
  }
  return planUpload(host, task, request, source, destination);
}
