import { type FileStat, type Host, Unreachable } from '../../host/host.js';
import { messageOf } from '../../values/errors.js';
import type { Step } from '../plan.js';
import type { Attributes } from './args.js';
import { attributeChanges, attributeSteps, chmodArgument, ownership } from './attributes.js';
import { inspect, operand, type Target } from './target.js';

const MAKE_FOLDERS = `
owners=$1 mode=$2; shift 2
for folder; do
  [ -d "$folder" ] && continue
  mkdir "$folder" || [ -d "$folder" ] || exit
  [ -z "$owners" ] || chown "$owners" "$folder" || exit
  [ -z "$mode" ] || chmod "$mode" "$folder" || exit
done`;

/** Steps that make a folder. Each parent that has to be made with it gets the same owner and mode. */
export function folderSteps(target: Target, wanted: Attributes): Step[] {
  const { mode, label, flags, ...ids } = attributeChanges({ ...target, stat: undefined }, wanted, true);
  const folders = [...target.path.matchAll(/[^/]+/g)].map((part) => target.path.slice(0, part.index + part[0].length));
  const make: Step = {
    script: MAKE_FOLDERS,
    args: [ownership(ids), mode === undefined ? '' : chmodArgument(mode), ...folders.map(operand)],
    onFailure: ({ stderr }) => ({
      path: target.path,
      msg: `There was an issue creating ${target.path} as requested: ${stderr.trim()}`,
    }),
  };
  return [make, ...attributeSteps([target.path], { label, flags })];
}

/** Joins as Python does, leaving `..` and `.` for the host to resolve. */
export function within(folder: string, name: string): string {
  return folder === '' || folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}

export interface Entry {
  readonly path: string;
  /** The path below the folder that was walked. */
  readonly name: string;
  readonly stat: FileStat;
}

export interface WalkOptions {
  readonly depth?: number;
  /** Enter links to folders. An entry still describes the link itself. */
  readonly follow?: boolean;
  /** Which names are worth describing. */
  readonly only?: (name: string) => boolean;
}

export interface Walk {
  /** Every path below the folder. Each folder comes before what it holds. */
  readonly names: string[];
  readonly entries: Entry[];
  /** What could not be read, in the host's words. */
  readonly errors: string[];
}

/** All that is under a folder, in two round trips. */
export async function walk(host: Host, folder: string, { depth, follow, only }: WalkOptions = {}): Promise<Walk> {
  // `find` would take `!` or `(` for a part of its expression.
  const root = within(folder.startsWith('/') ? folder : `./${folder}`, '');
  const limit = depth === undefined ? [] : ['-maxdepth', `${depth}`];
  const argv = ['find', follow ? '-L' : '-H', root, '-mindepth', '1', ...limit, '-print0'];
  const { stdout, stderr } = await host.run({ argv, env: { LC_ALL: 'C' } });
  const errors = stderr.split('\n').filter(Boolean);
  const found = stdout.split('\0').slice(0, -1);
  const names = found.map((path) => path.slice(root.length).replace(/^\/+/, '')).sort();
  const describe = async (name: string): Promise<Entry[]> => {
    const path = within(folder, name);
    const stat = await host.stat(path).catch((error: unknown) => {
      if (error instanceof Unreachable) throw error;
      errors.push(messageOf(error));
    });
    // Anything else that is missing was removed meanwhile.
    if (!stat && name.includes('\ufffd')) errors.push(`the name of ${path} is not UTF-8`);
    return stat ? [{ path, name, stat }] : [];
  };
  return { names, errors, entries: (await Promise.all((only ? names.filter(only) : names).map(describe))).flat() };
}

/** Targets for entries that have been read, taking the wanted ids from `like`. Only labels and flags cost more reads. */
export function targetsOf(
  host: Host,
  entries: readonly Pick<Target, 'path' | 'stat'>[],
  like: Target,
  wanted: Attributes,
): Promise<Target[]> | Target[] {
  const { identity, uid, gid } = like;
  if (wanted.attributes || (identity.selinux && (wanted.seuser ?? wanted.serole ?? wanted.setype ?? wanted.selevel))) {
    return Promise.all(entries.map(({ path }) => inspect(host, identity, path, { ...wanted, follow: false })));
  }
  return entries.map(({ path, stat }) => ({ path, stat, identity, uid, gid }));
}
