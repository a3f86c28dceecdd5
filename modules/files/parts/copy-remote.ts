import { posix } from 'node:path';
import {
  type Attributes,
  attributeStepsForAll,
  compareEntries,
  type Entry,
  fileKeys,
  folderSteps,
  ifUnreadable,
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
  made: ReadonlySet<string>,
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
  // As in Ansible, files keep their times only in a folder that is copied whole.
  const isDated = ({ path }: Pair): boolean => identity.userland === 'gnu' && made.has(posix.join(path, '..'));
  const links = request.local_follow ? '-RL' : '-RP';
  return [
    ...copyManySteps(host, plain.filter(isDated), [links, '--preserve=timestamps']),
    ...copyManySteps(
      host,
      plain.filter((pair) => !isDated(pair)),
      [links],
    ),
    ...ownWrites,
  ];
}

async function ownerSteps(
  host: Host,
  pairs: readonly Pair[],
  held: readonly Entry[],
  like: Target,
  owners: Attributes,
): Promise<Step[]> {
  const ends = pairs.map(({ path, present, isStale }) => ({ path, stat: isStale ? undefined : present }));
  const copied = new Set(pairs.map(({ path }) => path));
  const others = held.filter(({ path }) => !copied.has(path));
  return attributeStepsForAll(await targetsOf(host, [...ends, ...others], like, owners), owners);
}

interface Outset {
  readonly entries: Entry[];
  /** `dest`, and the folder that stands for the source: the same, or one inside it. */
  readonly outer: Target;
  readonly inner: Target;
  /** What `inner` holds now, if an owner or group is wanted: Ansible gives them to all of it. */
  readonly held: Entry[];
}

async function readOutset(host: Host, task: Task, request: TreeRequest, src: string): Promise<Outset> {
  const { dest } = request;
  const identity = await host.identity();
  const look = (path: string): Promise<Target> => inspect(host, identity, path, { ...request, follow: true });
  const root = src.endsWith('/') ? dest : within(dest, posix.basename(src));
  const [{ entries, errors }, outer, inner, held] = await Promise.all([
    walk(host, src, { follow: request.local_follow }),
    look(dest),
    look(root),
    request.owner || request.group ? walk(host, root) : undefined,
  ]);
  if (errors[0]) throw new TaskFailure(`Could not read all of ${src}: ${errors[0]}`);
  if (!task.check) requireAccounts(outer, request);
  return { entries, outer, inner, held: held?.entries ?? [] };
}

function alreadyThere(src: string, dest: string, target: Target): Plan {
  return { result: { msg: 'file already exists', src, dest, ...fileKeys(target) } };
}

async function planTree(host: Host, task: Task, request: TreeRequest, src: string, top: FileStat): Promise<Plan> {
  const { entries, outer, inner, held } = await readOutset(host, task, request, src);
  if (inner.stat && !request.force)
    return alreadyThere(src, src.endsWith('/') ? within(inner.path, '') : inner.path, inner);
  const owners = { owner: request.owner, group: request.group };
  const pairs = await pairUp(host, request, entries, inner.path);
  const stale = pairs.filter(({ isStale }) => isStale);
  const copies: Copy[] = inner.stat ? stale : [{ from: src, path: inner.path, stat: top }, ...stale];
  const folders = copies.filter(({ stat }) => stat.type === 'directory');
  const steps = [
    ...(outer.stat ? [] : folderSteps(outer, owners)),
    ...makeFoldersSteps(folders.map(({ path }) => ({ ...inner, path }))),
    ...(await contentSteps(
      host,
      task,
      request,
      stale,
      new Set(folders.map(({ path }) => posix.join(path, '.'))),
      outer,
    )),
    ...(await ownerSteps(host, pairs, held, outer, owners)),
    ...keepModes(copies, outer),
    ...attributeStepsForAll([inner], fileRequest(request, inner.path, top.mode), true),
  ];
  const shown = outer.stat || request.dest.endsWith('/') ? inner : outer;
  const dest = shown === inner && src.endsWith('/') ? within(shown.path, '') : shown.path;
  return {
    steps,
    result: { dest, src, checksum: null, md5sum: null, ...fileKeys(shown) },
    observe: () => observeFile(host, shown),
  };
}

/** Copies a file or a folder from one place on the host to another. */
export async function planRemoteCopy(host: Host, task: Task, request: TreeRequest, src: string): Promise<Plan> {
  const [stat, checksum, md5sum, destination, parent] = await Promise.all([
    host.stat(src, { follow: true }).catch(ifUnreadable(() => `Source ${src} not found`)),
    host.checksum(src).catch(ifUnreadable(() => `Source ${src} not readable`)),
    host.checksum(src, 'md5').catch(() => null),
    findDestination(host, task, request, posix.basename(src), true),
    task.check ? host.stat(posix.dirname(request.dest), { follow: true }) : undefined,
  ]);
  if (!stat) throw new TaskFailure(`Source ${src} not found`);
  if (stat.type === 'directory') return planTree(host, task, request, src, stat);
  if (stat.type !== 'file') throw new TaskFailure(`Cannot copy invalid source '${src}': not a file`);
  requireChecksum(request, checksum);
  const { target, prepare = [] } = destination;
  const dest = destination.real ?? target.path;
  if (target.stat && !request.force) return alreadyThere(src, dest, target);
  if (task.check && !parent && !request.dest.endsWith('/'))
    throw new TaskFailure(`Destination directory ${posix.dirname(request.dest)} does not exist`);
  const same = checksum === destination.checksum && target.stat?.type !== 'link';
  const plan = planTarget(
    host,
    task,
    { ...target, path: dest },
    { ...fileRequest(request, dest, stat.mode), follow: false },
    same ? undefined : { hostFile: src, original: stat },
  );
  return {
    steps: [...prepare, ...plan.steps],
    result: { dest, src, checksum, md5sum, backup_file: plan.backupFile, ...fileKeys(target) },
    observe: () => observeFile(host, target, request.follow),
  };
}
