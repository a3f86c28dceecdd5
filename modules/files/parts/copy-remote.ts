import { posix } from 'node:path';
import {
  type Attributes,
  attributeStepsForAll,
  compareEntries,
  type Entry,
  fileKeys,
  folderSteps,
  inspect,
  observeFile,
  planTarget,
  requireAccounts,
  type Target,
  targetsOf,
  walk,
  within,
} from '../../../engine/module/files/index.js';
import {
  type FileStat,
  type Host,
  type Plan,
  type Step,
  type Task,
  TaskFailure,
} from '../../../engine/module/index.js';
import { addTo } from '../../../engine/support/maps.js';
import { fileRequest, findDestination, requireChecksum } from './copy-file.js';
import { makeFoldersSteps, type TreeRequest } from './copy-tree.js';
import { copyManySteps, havingAcls } from './tree-transfer.js';

/** Steps that give new copies the modes of their originals. */
function keepModes(copies: readonly Copy[], like: Target): Step[] {
  const byMode = new Map<number, Target[]>();
  for (const { path, stat } of copies) {
    const target = { path, stat: undefined, identity: like.identity };
    if (stat.type !== 'link') addTo(byMode, stat.mode, target);
  }
  return [...byMode].flatMap(([mode, targets]) => attributeStepsForAll(targets, { mode }));
}

/** An entry of the source, and where its copy goes. */
interface Pair {
  readonly from: string;
  readonly stat: FileStat;
  readonly path: string;
  /** What is there now. */
  readonly present: FileStat | undefined;
  readonly isStale: boolean;
}

type Copy = Pick<Pair, 'from' | 'path' | 'stat'>;

async function pairUp(host: Host, request: TreeRequest, found: readonly Entry[], root: string): Promise<Pair[]> {
  const resolve = async (entry: Entry): Promise<Entry> =>
    entry.stat.type === 'link'
      ? { ...entry, stat: (await host.stat(entry.path, { follow: true })) ?? entry.stat }
      : entry;
  const entries = request.local_follow ? await Promise.all(found.map(resolve)) : found;
  const paths = entries.map(({ name }) => within(root, name));
  const { stats, same } = await compareEntries(host, entries, paths);
  return entries.map(({ path: from, stat }, at) => {
    return { from, stat, path: paths[at]!, present: stats[at], isStale: !stats[at] || (request.force && !same[at]) };
  });
}

/** Steps that copy files and links. One that replaces a file with an ACL gets a write of its own, which keeps that. */
async function contentSteps(
  host: Host,
  task: Task,
  request: TreeRequest,
  stale: readonly Pair[],
  { identity }: Target,
): Promise<Step[]> {
  const replaced = stale.filter(({ stat, present }) => stat.type === 'file' && present?.type === 'file');
  const withAcl = await havingAcls(
    host,
    replaced.map(({ path }) => path),
  );
  const plain = stale.filter(({ path, stat }) => stat.type !== 'directory' && !withAcl.has(path));
  const ownWrites = replaced
    .filter(({ path }) => withAcl.has(path))
    .flatMap(
      ({ from, path, present: stat }) =>
        planTarget(host, task, { path, stat, identity }, { path }, { hostFile: from }).steps,
    );
  return [...copyManySteps(host, plain, request.local_follow), ...ownWrites];
}

async function ownerSteps(host: Host, pairs: readonly Pair[], like: Target, owners: Attributes): Promise<Step[]> {
  const ends = pairs.map(({ path, present, isStale }) => ({ path, stat: isStale ? undefined : present }));
  return attributeStepsForAll(await targetsOf(host, ends, like, owners), owners);
}

interface Outset {
  readonly entries: Entry[];
  /** `dest`, and the folder that stands for the source: the same, or one inside it. */
  readonly outer: Target;
  readonly inner: Target;
}

async function readOutset(host: Host, task: Task, request: TreeRequest, src: string): Promise<Outset> {
  const { dest } = request;
  const identity = await host.identity();
  const look = (path: string): Promise<Target> => inspect(host, identity, path, { ...request, follow: true });
  const [{ entries, errors }, outer, inner] = await Promise.all([
    walk(host, src, { follow: request.local_follow }),
    look(dest),
    look(src.endsWith('/') ? dest : within(dest, posix.basename(src))),
  ]);
  if (errors[0]) throw new TaskFailure(`Could not read all of ${src}: ${errors[0]}`);
  if (!task.check) requireAccounts(outer, request);
  return { entries, outer, inner };
}

async function planTree(host: Host, task: Task, request: TreeRequest, src: string, top: FileStat): Promise<Plan> {
  const { entries, outer, inner } = await readOutset(host, task, request, src);
  const owners = { owner: request.owner, group: request.group };
  const pairs = await pairUp(host, request, entries, inner.path);
  const stale = pairs.filter(({ isStale }) => isStale);
  const copies: Copy[] = inner.stat ? stale : [{ from: src, path: inner.path, stat: top }, ...stale];
  const folders = copies.filter(({ stat }) => stat.type === 'directory');
  const steps = [
    ...(outer.stat ? [] : folderSteps(outer, owners)),
    ...makeFoldersSteps(folders.map(({ path }) => ({ ...inner, path }))),
    ...(await contentSteps(host, task, request, stale, outer)),
    ...(await ownerSteps(host, pairs, outer, owners)),
    ...keepModes(copies, outer),
    ...attributeStepsForAll([inner], fileRequest(request, inner.path, top.mode), true),
  ];
  const shown = copies.length === 0 ? inner : outer;
  const dest = shown === inner && src.endsWith('/') ? within(shown.path, '') : shown.path;
  return {
    steps,
    result: { dest, src, checksum: null, md5sum: null, ...fileKeys(shown) },
    observe: () => observeFile(host, shown),
  };
}

/** Copies a file or a folder from one place on the host to another. */
export async function planRemoteCopy(host: Host, task: Task, request: TreeRequest, src: string): Promise<Plan> {
  const [stat, checksum, md5sum, destination] = await Promise.all([
    host.stat(src, { follow: true }),
    host.checksum(src),
    host.checksum(src, 'md5').catch(() => null),
    findDestination(host, task, request, posix.basename(src), true),
  ]);
  if (!stat) throw new TaskFailure(`Source ${src} not found`);
  if (stat.type === 'directory') return planTree(host, task, request, src, stat);
  if (stat.type !== 'file') throw new TaskFailure(`Cannot copy invalid source '${src}': not a file`);
  requireChecksum(request, checksum);
  const { target, prepare = [] } = destination;
  const dest = destination.real ?? target.path;
  if (target.stat && !request.force) return { result: { msg: 'file already exists', src, dest, ...fileKeys(target) } };
  const same = checksum === destination.checksum && target.stat?.type !== 'link';
  const plan = planTarget(
    host,
    task,
    target,
    fileRequest(request, target.path, stat.mode),
    same ? undefined : { hostFile: src },
  );
  return {
    steps: [...prepare, ...plan.steps],
    result: { dest, src, checksum, md5sum, backup_file: plan.backupFile, ...fileKeys(target) },
    observe: () => observeFile(host, target, request.follow),
  };
}
