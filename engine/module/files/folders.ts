import type { Host } from '../../host/host.js';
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
