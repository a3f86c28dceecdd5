import { lstatSync, readdirSync, readlinkSync, type Stats } from 'node:fs';
import { join, posix } from 'node:path';
import {
  attributeStepsForAll,
  folderSteps,
  inBatches,
  inspect,
  operand,
  planTarget,
  requireAccounts,
  statAll,
  type Target,
  targetsOf,
  wantedMode,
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
import { reasonOf, statOf } from '../../../engine/values/local-files.js';
import { type CopyRequest, fileRequest, folderAttributes, planCopy, requireWayTo } from './copy-file.js';
import { fileSource, type Source } from '../../../engine/module/files/source.js';
import { havingAcls, type Parcel, uploadManySteps } from './tree-transfer.js';

export interface TreeRequest extends CopyRequest {
  readonly local_follow?: boolean;
  readonly decrypt: boolean;
}

/** What is to be copied, by its path on the host. */
interface Tree {
  readonly files: { path: string; from: string; stat: Stats }[];
  readonly links: { path: string; text: string }[];
  readonly folders: { path: string; holdsFiles: boolean }[];
}

/** What is on the host, in the order of the tree's lists. */
interface Present {
  readonly top: Target;
  readonly folders: Pick<Target, 'path' | 'stat'>[];
  readonly files: Pick<Target, 'path' | 'stat'>[];
  readonly checksums: (string | undefined)[];
  readonly linkTexts: (string | undefined)[];
}

interface Delivery {
  readonly target: Target;
  readonly source: Source;
  /** The host has this content already. */
  readonly same: boolean;
}

/** Up to this many files are written one by one. */
const FEW = 8;

function collect(from: string, path: string, follow: boolean, tree: Tree, above: readonly string[] = []): void {
  const own = lstatSync(from);
  const stat = own.isSymbolicLink() && (follow || above.length === 0) ? (statOf(from) ?? own) : own;
  const key = `${stat.dev}:${stat.ino}`;
  // A link back to a folder above stays a link.
  if (stat.isSymbolicLink() || above.includes(key)) return void tree.links.push({ path, text: readlinkSync(from) });
  if (!stat.isDirectory()) return void tree.files.push({ path, from, stat });
  const folder = { path, holdsFiles: false };
  const before = tree.files.length;
  tree.folders.push(folder);
  for (const name of readdirSync(from)) collect(join(from, name), within(path, name), follow, tree, [...above, key]);
  folder.holdsFiles = tree.files.length > before;
}

function readTree(from: string, root: string, follow: boolean): Tree {
  const tree: Tree = { files: [], links: [], folders: [] };
  try {
    collect(from, root, follow, tree);
  } catch (error) {
    throw new TaskFailure(`Could not read ${(error as NodeJS.ErrnoException).path ?? from}: ${reasonOf(error)}`);
  }
  return tree;
}

export function makeFoldersSteps(missing: readonly Target[]): Step[] {
  return inBatches(missing).map((batch) => ['mkdir', '-p', ...batch.map(({ path }) => operand(path))]);
}

/** Whether a file needs nothing that only a write of its own can give. */
function needsNoCare({ stat, identity }: Target, request: CopyRequest): boolean {
  const { backup, validate, follow, attributes, unsafe_writes } = request;
  return (
    !(backup || validate || follow || attributes || unsafe_writes || identity.selinux) &&
    (!stat || stat.type === 'file')
  );
}

async function fileSteps(
  host: Host,
  task: Task,
  request: TreeRequest,
  files: readonly Delivery[],
  sharedGroup: number | undefined,
): Promise<Step[]> {
  const steps: Step[] = [];
  const parcels: Parcel[] = [];
  const kept = new Map<number | undefined, Target[]>();
  const many = files.filter(({ same }) => !same).length > FEW;
  const replaced = many && !task.check ? files.filter(({ same, target }) => !same && target.stat) : [];
  const withAcl = await havingAcls(
    host,
    replaced.map(({ target }) => target.path),
  );
  for (const { target, source, same } of files) {
    const { path, stat, identity } = target;
    if (same) {
      const mode = request.mode === 'preserve' ? source.mode : undefined;
      addTo(kept, mode, target);
      continue;
    }
    const write = fileRequest(request, path, source.mode);
    const gid = sharedGroup ?? identity.gid;
    const owners = { uid: target.uid ?? (stat ?? identity).uid, gid: target.gid ?? stat?.gid ?? gid };
    // Only root's tar sets owners.
    const possible = identity.uid === 0 || (owners.uid === identity.uid && owners.gid === gid);
    if (many && possible && !withAcl.has(path) && needsNoCare(target, request))
      parcels.push({ path, source, ...owners, mode: wantedMode(target, write) });
    else steps.push(...planTarget(host, task, target, write, { stdin: source.input(task) }).steps);
  }
  return [
    ...(parcels.length > 0 ? await uploadManySteps(host, task, parcels) : []),
    ...steps,
    ...[...kept].flatMap(([mode, targets]) => attributeStepsForAll(targets, fileRequest(request, '', mode))),
  ];
}

async function loadSources({ files }: Tree, task: Task, decrypt: boolean): Promise<Source[]> {
  // Lets the requests to the host, which take a turn to queue and one to leave, go first.
  for (let turn = 0; turn < 2; turn++) await new Promise(setImmediate);
  const sources: Source[] = [];
  for (const { from, stat } of files) sources.push(await fileSource(from, stat, task, { decrypt, hold: false }));
  return sources;
}

async function readPresent(host: Host, tree: Tree, request: TreeRequest): Promise<Present> {
  const { dest, follow, force } = request;
  const identity = await host.identity();
  const paths = tree.files.map(({ path }) => path);
  const statFiles = (): Promise<(FileStat | undefined)[]> =>
    follow ? Promise.all(paths.map((path) => host.stat(path, { follow }))) : statAll(host, paths);
  const [top, folders, stats, checksums, linkTexts] = await Promise.all([
    inspect(host, identity, within(dest, ''), request),
    Promise.all(tree.folders.map(async ({ path }) => ({ path, stat: await host.stat(within(path, ''), { follow }) }))),
    statFiles(),
    Promise.all(paths.map(async (path) => (force ? host.checksum(path).catch(() => undefined) : undefined))),
    Promise.all(tree.links.map(({ path }) => host.readLink(path))),
  ]);
  return { top, folders, files: paths.map((path, at) => ({ path, stat: stats[at] })), checksums, linkTexts };
}

/** Steps that make the tree's folders and links. */
async function frameSteps(host: Host, tree: Tree, present: Present, request: TreeRequest): Promise<Step[]> {
  const { top, linkTexts } = present;
  const wanted = folderAttributes(request);
  const folders = await targetsOf(host, present.folders, top, wanted);
  // As in Ansible, a folder that exists and holds files keeps its attributes.
  const managed = folders.filter(({ stat }, at) => !stat || !tree.folders[at]!.holdsFiles);
  return [
    ...(top.stat ? [] : folderSteps(top, wanted)),
    ...makeFoldersSteps(folders.filter(({ stat }) => !stat)),
    ...attributeStepsForAll(managed, wanted, true),
    ...tree.links
      .filter(({ text }, at) => text !== linkTexts[at])
      .map(({ path, text }) => ['ln', '-sfn', '--', text, path]),
  ];
}

async function deliveries(
  host: Host,
  sources: readonly Source[],
  present: Present,
  request: TreeRequest,
): Promise<Delivery[]> {
  const all: Delivery[] = [];
  for (const [at, target] of (await targetsOf(host, present.files, present.top, request)).entries()) {
    const source = sources[at]!;
    if (target.stat && !request.force) continue;
    const comparable = target.stat?.type === 'file' && target.stat.size === source.size;
    all.push({ target, source, same: comparable && present.checksums[at] === (await source.computeChecksum()) });
  }
  return all;
}

/** The group that a setgid folder gives to new files. */
function sharedGroupOf({ top, folders }: Present): number | undefined {
  const base = folders[0]?.stat ?? top.stat;
  return base && base.mode & 0o2000 ? base.gid : undefined;
}

/** Copies a folder from the controller: into `dest` as `name`, or only what it holds if `name` is empty. */
export async function planTreeCopy(
  host: Host,
  task: Task,
  request: TreeRequest,
  from: string,
  name: string,
): Promise<Plan> {
  const { dest } = request;
  const tree = readTree(from, within(dest, name), request.local_follow ?? true);
  const isEmpty = tree.files.length + tree.links.length === 0 && tree.folders.length === 1;
  if (isEmpty) return { result: { dest: within(dest, ''), src: from } };
  // Once the host is connected, it hashes its files while the sources are loaded here.
  await host.identity();
  const [present, sources] = await Promise.all([
    readPresent(host, tree, request),
    loadSources(tree, task, request.decrypt),
    tree.files[0] && requireWayTo(host, task, dest, tree.files[0].path),
  ]);
  if (!task.check) requireAccounts(present.top, request);
  const frame = await frameSteps(host, tree, present, request);
  if (sources.length === 1) {
    // Ansible reports a folder with one file as that file.
    const folder = within(posix.dirname(tree.files[0]!.path), '');
    const only = await planCopy(host, task, { ...request, dest: folder }, sources[0]!);
    return { ...only, steps: [...frame, ...(only.steps ?? [])] };
  }
  const files = await deliveries(host, sources, present, request);
  const steps = [...frame, ...(await fileSteps(host, task, request, files, sharedGroupOf(present)))];
  return { steps, result: { dest: within(dest, ''), src: from } };
}
