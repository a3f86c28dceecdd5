import type { FileStat, Host } from '../../host/host.js';
import type { Step } from '../plan.js';
import type { Attributes } from './args.js';
import { attributeChanges, attributeSteps, chmodArgument, ownership, wantedMode } from './attributes.js';
import { inspect, operand, type Target } from './target.js';

const MAKE_FOLDERS = `
owners=$1 plain=$2 shared=$3; shift 3
for folder; do
  [ -d "$folder" ] && continue
  mkdir "$folder" || [ -d "$folder" ] || exit
  if [ -g "$folder" ]; then mode=$shared; else mode=$plain; fi
  [ -z "$owners" ] || chown "$owners" "$folder" || exit
  [ -z "$mode" ] || chmod "$mode" "$folder" || exit
done`;

/** Each folder on the way to `path`, and then itself. */
export function foldersTo(path: string): string[] {
  return [...path.matchAll(/[^/]+/g)].map((part) => path.slice(0, part.index + part[0].length));
}

/** Steps that make a folder. Each parent that has to be made with it gets the same owner and mode. */
export function folderSteps(target: Target, wanted: Attributes): Step[] {
  const { mode, label, flags, ...ids } = attributeChanges({ ...target, stat: undefined }, wanted, true);
  // A symbolic mode starts from the setgid bit that a folder may inherit.
  const inherited = {
    type: 'directory',
    mode: wantedMode({ ...target, stat: undefined }, {}, true) | 0o2000,
  } as FileStat;
  const modes =
    mode === undefined ? ['', ''] : [mode, wantedMode({ ...target, stat: inherited }, wanted)].map(chmodArgument);
  const make: Step = {
    script: MAKE_FOLDERS,
    args: [ownership(ids), ...modes, ...foldersTo(target.path).map(operand)],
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
