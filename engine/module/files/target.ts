import { posix } from 'node:path';
import { type FileStat, type Host, type Identity, Unreadable } from '../../host/host.js';
import { type Result, TaskFailure } from '../plan.js';
import type { Attributes } from './args.js';
import { modeText } from './mode.js';

/** A path on the host, with all that must be known of it to tell whether it has the wanted attributes. */
export interface Target {
  readonly path: string;
  readonly stat: FileStat | undefined;
  readonly identity: Identity;
  /** The ids of the wanted owner and group; absent if none is wanted or the host does not know the name. */
  readonly uid?: number;
  readonly gid?: number;
  /** Its SELinux label, and the one that the policy would give it. */
  readonly label?: string;
  readonly defaultLabel?: string;
  /** Its chattr flags, if some are wanted. */
  readonly flags?: string;
}

/** Keeps a path from being read as an option. Not every userland takes `--` everywhere. */
export function operand(path: string): string {
  return path.startsWith('-') ? `./${path}` : path;
}

/** Reads a path's state. Start it in the same `Promise.all` as other reads, after `host.identity()`, to share a trip. */
export async function inspect(
  host: Host,
  identity: Identity,
  path: string,
  wanted: Attributes & { follow?: boolean },
): Promise<Target> {
  const follow = wanted.follow ?? false;
  const [stat, uid, gid, label, defaultLabel, flags] = await Promise.all([
    host.stat(path, { follow }),
    idOf(wanted.owner, async (name) => (await host.user(name))?.uid),
    idOf(wanted.group, async (name) => (await host.group(name))?.gid),
    identity.selinux ? readLabel(host, path, follow) : undefined,
    identity.selinux ? firstWord(host, ['matchpathcon', '-n', operand(path)]) : undefined,
    wanted.attributes ? readFlags(host, path) : undefined,
  ]);
  return { path, stat, identity, uid, gid, label, defaultLabel, flags };
}

async function idOf(
  name: string | undefined,
  lookUp: (name: string) => Promise<number | undefined>,
): Promise<number | undefined> {
  if (!name) return undefined;
  return /^\d+$/.test(name) ? Number(name) : lookUp(name);
}

async function firstWord(host: Host, argv: readonly string[]): Promise<string | undefined> {
  const { rc, stdout } = await host.run(argv);
  return rc === 0 ? /\S+/.exec(stdout)?.[0] : undefined;
}

export function readLabel(host: Host, path: string, follow: boolean): Promise<string | undefined> {
  return firstWord(host, ['stat', follow ? '-Lc' : '-c', '%C', operand(path)]);
}

async function readFlags(host: Host, path: string): Promise<string | undefined> {
  return (await firstWord(host, ['lsattr', '-d', operand(path)]))?.replaceAll('-', '');
}

/** The word that Ansible's `state` has for what is at a path. */
export function stateOf(stat: FileStat | undefined): 'absent' | 'link' | 'directory' | 'hard' | 'file' {
  if (!stat) return 'absent';
  if (stat.type === 'link' || stat.type === 'directory') return stat.type;
  return stat.links > 1 ? 'hard' : 'file';
}

/** The keys that Ansible adds to any result that names an existing `path` or `dest`. */
export function fileKeys({ stat, label }: Pick<Target, 'stat' | 'label'>): Result {
  if (!stat) return {};
  return {
    uid: stat.uid,
    gid: stat.gid,
    owner: stat.owner ?? `${stat.uid}`,
    group: stat.group ?? `${stat.gid}`,
    mode: modeText(stat.mode),
    state: stateOf(stat),
    secontext: label,
    size: stat.size,
  };
}

/** `fileKeys` of the path as it is now, for a plan's `observe`. */
export async function observeFile(host: Host, { path, identity }: Target, follow = false): Promise<Result> {
  const [stat, label] = await Promise.all([
    host.stat(path, { follow }),
    identity.selinux ? readLabel(host, path, follow) : undefined,
  ]);
  return fileKeys({ stat, label });
}

/** Where a link leads: its `text`, and the `real` path at the end of all links. Costs no program if it is not a link. */
export async function followLink(host: Host, path: string): Promise<{ text: string; real: string } | undefined> {
  const [text, real, { cwd }] = await Promise.all([host.readLink(path), host.resolveLink(path), host.identity()]);
  return text === undefined ? undefined : { text, real: real ?? posix.resolve(cwd, posix.dirname(path), text) };
}

/** For `catch`: fails the task in the module's own words if the path could not be read. */
export function ifUnreadable(wording: (reason: string) => string): (error: unknown) => never {
  return (error) => {
    throw error instanceof Unreadable ? new TaskFailure(wording(error.reason)) : error;
  };
}

/** A failure that describes the file it is about, as Ansible's do. */
export function refusal(msg: string, target: Target, result: Result = { path: target.path }): TaskFailure {
  return new TaskFailure(msg, { ...fileKeys(target), ...result });
}
