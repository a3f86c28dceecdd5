import type { Host } from '../../host/host.js';
import type { Data } from '../../values/convert.js';
import { type Diff, type Plan, type Step, TaskFailure } from '../plan.js';
import type { Task } from '../task.js';
import type { Attributes } from './args.js';
import { type AttributeChanges, attributeChanges, attributeSteps, requireAccounts } from './attributes.js';
import { type Content, contentDiff, contentOf, editedInput, readForDiff } from './content.js';
import { fileKeys, inspect, observeFile, operand, type Target } from './target.js';
import { backupOf, type Origin, type WriteOptions, writeSteps } from './write.js';

export interface FileRequest extends WriteOptions {
  readonly path: string;
  readonly backup?: boolean;
  /** For an edit: the ids of the wanted owner and group, if they are being read beside the file. */
  readonly ids?: Promise<Pick<Target, 'uid' | 'gid'> | undefined>;
}

/** A plan, with what a module needs to word its own result. */
export interface FilePlan extends Plan {
  readonly steps: readonly Step[];
  readonly target: Target;
  readonly contentChanged: boolean;
  readonly attributes: AttributeChanges;
  readonly backupFile?: string;
}

/** The steps that give a target new content, if there is an `origin`, and the wanted attributes. */
export function planTarget(host: Host, task: Task, target: Target, request: FileRequest, origin?: Origin): FilePlan {
  // In a check, an earlier task may be the one that would make the account.
  if (origin ? !task.check : target.stat) requireAccounts(target, request);
  const attributes = attributeChanges(target, request);
  if (!origin) {
    const steps = target.stat ? attributeSteps([target.path], attributes, request.follow) : [];
    return { target, attributes, contentChanged: false, steps };
  }
  const backup = request.backup && target.stat && !task.check ? backupOf(target.path) : undefined;
  const steps = [...(backup ? [backup.step] : []), ...writeSteps(host.target, target, origin, request)];
  return { target, attributes, contentChanged: true, steps, backupFile: backup?.file };
}

/** Adds Ansible's keys for a file (`mode`, `owner`, `size`, ...) to a plan's result, as they are once it has run. */
export function withFileKeys(host: Host, plan: FilePlan, follow = false): FilePlan {
  return {
    ...plan,
    result: { ...fileKeys(plan.target), backup_file: plan.backupFile, ...plan.result },
    observe: () => observeFile(host, plan.target, follow),
  };
}

export function attributeDiff({ target: { path }, attributes }: Pick<FilePlan, 'target' | 'attributes'>): Diff {
  return { before: { path, ...attributes.before }, after: { path, ...attributes.after } };
}

/** Makes `path` a file with exactly this content. The result has `dest`, `checksum` and the file's keys. */
export async function planFile(
  host: Host,
  task: Task,
  request: FileRequest & { readonly content: string | Uint8Array | Content | Promise<Uint8Array> },
): Promise<FilePlan> {
  const { path } = request;
  const [given, target, checksum, old] = await Promise.all([
    request.content,
    host.identity().then((identity) => inspect(host, identity, path, request)),
    host.checksum(path),
    task.diff ? readForDiff(host, task, path) : undefined,
  ]);
  const content = typeof given === 'string' || given instanceof Uint8Array ? contentOf(given) : given;
  const same = checksum === content.checksum && target.stat?.type !== 'link';
  const plan = planTarget(host, task, target, request, same ? undefined : { stdin: content.input });
  const headers = { before_header: target.stat && path, after_header: path };
  const diff = old && (same ? attributeDiff(plan) : contentDiff(task, old, content.input, headers));
  return withFileKeys(host, { ...plan, diff, result: { dest: path, checksum: content.checksum } }, request.follow);
}

export interface EditRequest extends FileRequest {
  /** Gives the new bytes, or `undefined` to leave the content alone. `old` is `undefined` if there is no file. */
  readonly edit: (old: Buffer | undefined, target: Target) => string | Uint8Array | undefined;
}

/** Changes a file by its present bytes, following links unless told not to. The result is the caller's to fill. */
export async function planEdit(host: Host, task: Task, given: EditRequest): Promise<FilePlan> {
  const request = { ...given, follow: given.follow ?? true };
  const { path } = request;
  const identity = await host.identity();
  const reading = host.readFile(path);
  const [found, ids] = await Promise.all([
    inspect(host, identity, path, request),
    request.ids,
    reading.catch(() => undefined),
  ]);
  const target = ids ? { ...found, uid: ids.uid, gid: ids.gid } : found;
  if (target.stat?.type === 'directory') throw new TaskFailure(`Path ${path} is a directory !`, { rc: 256 });
  const old = await reading;
  const edited = request.edit(old, target);
  const next = typeof edited === 'string' ? Buffer.from(edited) : edited;
  const plan = planTarget(
    host,
    task,
    target,
    request,
    next && !old?.equals(next) ? { stdin: editedInput(old, next) } : undefined,
  );
  const shown = (bytes: Uint8Array | undefined): string => (task.diff && bytes ? Buffer.from(bytes).toString() : '');
  const headers = (part: string): Diff => ({ before_header: `${path} (${part})`, after_header: `${path} (${part})` });
  const { before, after, changed } = plan.attributes;
  const diff = [
    { before: shown(old), after: shown(next ?? old), ...headers('content') },
    { ...(changed && { before, after }), ...headers('file attributes') },
  ];
  // A file that a check did not create has no attributes to show.
  return { ...plan, diff: task.check && !target.stat ? diff[0] : diff };
}

/** Sets the attributes of what is at `path`, if anything is. The result has `path` and the file's keys. */
export async function planAttributes(
  host: Host,
  task: Task,
  request: Attributes & { readonly path: string; readonly follow?: boolean },
): Promise<FilePlan> {
  const target = await inspect(host, await host.identity(), request.path, request);
  const plan = planTarget(host, task, target, request);
  return withFileKeys(host, { ...plan, diff: attributeDiff(plan), result: { path: request.path } }, request.follow);
}

/** Removes a file or a link, if it is there. It never removes a folder. */
export async function planRemoval(host: Host, task: Task, { path }: { readonly path: string }): Promise<Plan> {
  const [stat, old] = await Promise.all([host.stat(path), task.diff ? readForDiff(host, task, path) : undefined]);
  if (!stat) return { steps: [] };
  const diff = old && contentDiff(task, old, '', { before_header: path, after_header: '/dev/null' });
  return { diff, steps: [['rm', '-f', operand(path)]] };
}

/** A plan's diff as a result's `diff` key, which some of Ansible's modules fill with or without `--diff`. */
export function diffData({ diff }: Plan): Data {
  return diff as Data;
}
