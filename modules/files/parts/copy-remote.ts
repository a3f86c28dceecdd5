import { posix } from 'node:path';
import {
  attributeStepsForAll,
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
function keepModes(copies: readonly { path: string; stat: FileStat }[], like: Target): Step[] {
  const byMode = new Map<number, Target[]>();
  for (const { path, stat } of copies) {
    const target = { path, stat: undefined, identity: like.identity };
    if (stat.type !== 'link') addTo(byMode, stat.mode, target);
  }
  return [...byMode].flatMap(([mode, targets]) => attributeStepsForAll(targets, { mode }));
}

function fingerprint(host: Host, { stat }: Entry, path: string): Promise<string | undefined> | undefined {
  if (stat.type === 'directory') return undefined;
  return stat.type === 'link' ? host.readLink(path) : host.checksum(path);
}

interface Comparison {
  readonly entries: Entry[];
  /** For each entry: where its copy goes, what is there now, and whether it has to be copied. */
  readonly paths: string[];
  readonly stats: (FileStat | undefined)[];
  readonly stale: boolean[];
}

async function compareTrees(
  host: Host,
  request: TreeRequest,
  found: readonly Entry[],
  root: string,
): Promise<Comparison> {
  const resolve = async (entry: Entry): Promise<Entry> =>
    request.local_follow && entry.stat.type === 'link'
      ? { ...entry, stat: (await host.stat(entry.path, { follow: true })) ?? entry.stat }
      : entry;
  const entries = await Promise.all(found.map(resolve));
  const paths = entries.map(({ name }) => within(root, name));
  const [stats, wanted, present] = await Promise.all([
    Promise.all(paths.map((path) => host.stat(path))),
    Promise.all(entries.map(async (entry) => fingerprint(host, entry, entry.path))),
    Promise.all(entries.map(async (entry, at) => fingerprint(host, entry, paths[at]!))),
  ]);
  const stale = entries.map((_, at) => !stats[at] || (request.force && wanted[at] !== present[at]));
  return { entries, paths, stats, stale };
}

async function planTree(host: Host, task: Task, request: TreeRequest, src: string, top: FileStat): Promise<Plan> {
  const { dest } = request;
  const root = src.endsWith('/') ? dest : within(dest, posix.basename(src));
  const owners = { owner: request.owner, group: request.group };
  const identity = await host.identity();
  const [found, outer, inner] = await Promise.all([
    walk(host, src, { follow: request.local_follow }),
    inspect(host, identity, dest, { ...request, follow: true }),
    inspect(host, identity, root, { ...request, follow: true }),
  ]);
  if (found.errors[0]) throw new TaskFailure(`Could not read all of ${src}: ${found.errors[0]}`);
  if (!task.check) requireAccounts(outer, request);
  const { entries, paths, stats, stale } = await compareTrees(host, request, found.entries, root);
  const copies = entries
    .map(({ path, stat }, at) => ({ from: path, path: paths[at]!, stat }))
    .filter((_, at) => stale[at]);
  if (!inner.stat) copies.unshift({ from: src, path: root, stat: top });
  const folders = copies.filter(({ stat }) => stat.type === 'directory');
  const owned = await targetsOf(
    host,
    paths.map((path, at) => ({ path, stat: stale[at] ? undefined : stats[at] })),
    outer,
    owners,
  );
  const replaced = paths.filter(
    (_, at) => stale[at] && stats[at]?.type === 'file' && entries[at]!.stat.type === 'file',
  );
  const withAcl = await havingAcls(host, replaced);
  const ownWrites = paths.flatMap((path, at) => {
    if (!withAcl.has(path)) return [];
    return planTarget(host, task, { path, stat: stats[at], identity }, { path }, { hostFile: entries[at]!.path }).steps;
  });
  const shown = inner.stat && copies.length === 0 ? inner : outer;
  const wantedOnTop = fileRequest(request, root, top.mode);
  const steps = [
    ...(outer.stat ? [] : folderSteps(outer, owners)),
    ...makeFoldersSteps(folders.map(({ path }) => ({ ...inner, path }))),
    ...copyManySteps(
      host,
      copies.filter(({ path, stat }) => stat.type !== 'directory' && !withAcl.has(path)),
      request.local_follow,
    ),
    ...ownWrites,
    ...attributeStepsForAll(owned, owners),
    ...keepModes(copies, outer),
    ...attributeStepsForAll([inner], wantedOnTop, true),
  ];
  const shownPath = shown === outer ? dest : src.endsWith('/') ? within(dest, '') : root;
  return {
    steps,
    result: { dest: shownPath, src, checksum: null, md5sum: null, ...fileKeys(shown) },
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
