import { posix } from 'node:path';
import { carryOut, runSteps } from '../../engine/module/carry-out.js';
import {
  fileArgs,
  inBatches,
  operand,
  planAttributes,
  putInPlace,
  readPlacement,
  statAll,
  walk,
  within,
} from '../../engine/module/files/index.js';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type FileStat,
  type Host,
  type Result,
  type Step,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { allInOrder } from '../../engine/support/in-order.js';
import { compileWildcard } from '../../engine/values/wildcard.js';
import { offeringScratch, scratchRoot } from '../../engine/module/scratch.js';

const args = {
  path: arg.list(arg.path(''), 'The files and folders to pack; * and ? are expanded.', { required: true }),
  dest: arg.path('The archive to write. For one file, the default is its name with the format added.'),
  format: arg.choice(['bz2', 'gz', 'tar', 'xz', 'zip'], 'The kind of archive or compression.', { default: 'gz' }),
  exclude_path: arg.list(arg.path(''), 'Paths to drop from the expanded path.', { default: [] }),
  exclusion_patterns: arg.list(arg.path(''), 'Names in the archive to leave out, with * and ?.'),
  force_archive: arg.bool('Pack even a single file, rather than only compressing it.', { default: false }),
  remove: arg.bool('Remove what was packed.', { default: false }),
  ...fileArgs,
};
type Args = ArgumentsOf<typeof args>;

interface Member {
  readonly path: string;
  readonly isFolder: boolean;
}

const TAR_FLAGS = { gz: '-czf', bz2: '-cjf', xz: '-cJf', tar: '-cf' };
const COMPRESSORS = { gz: ['gzip', '-n9'], bz2: ['bzip2'], xz: ['xz'] };
const WILDCARD = /[*?]/;

/** With no field separators, an unquoted word is expanded as a pattern and nothing else. */
const EXPAND = `IFS=; for path in $1; do [ -e "$path" ] || [ -L "$path" ] && printf '%s\\0' "$path"; done`;

async function expand(host: Host, patterns: readonly string[]): Promise<string[]> {
  const each = async (pattern: string): Promise<string[]> =>
    WILDCARD.test(pattern)
      ? (await host.run({ script: EXPAND, args: [pattern] })).stdout.split('\0').slice(0, -1)
      : [pattern];
  return (await Promise.all(patterns.map(each))).flat();
}

/** The folder that all of `paths` are in, with its last slash. */
function commonFolder(paths: readonly string[]): string {
  let folder = paths[0]!.replace(/[^/]*$/, '');
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, '');
  return folder;
}

async function membersOf(host: Host, tops: readonly Member[]): Promise<Member[]> {
  const below = async (top: Member): Promise<Member[]> => {
    if (!top.isFolder) return [top];
    const { entries, errors } = await walk(host, top.path);
    if (errors[0]) throw new TaskFailure(`Errors when writing archive: ${errors[0]}`);
    return entries.map(({ path, stat }) => ({ path, isFolder: stat.type === 'directory' }));
  };
  return (await Promise.all(tops.map(below))).flat();
}

/** A step that writes `output`. The same files always give the same bytes, which is how no change is recognised. */
function packStep({ format }: Args, root: string, names: readonly string[], output: string, busybox: boolean): Step {
  const cwd = root || undefined;
  if (format === 'zip') {
    if (names.some((name) => name.includes('\n'))) throw new TaskFailure('zip cannot take a name with a line break.');
    return { argv: ['zip', '-qX', '-nw', output, '-@'], cwd, stdin: names.map((name) => `${name}\n`).join('') };
  }
  const tar = ['tar', TAR_FLAGS[format], output, '--no-recursion'];
  if (busybox) return { argv: [...tar, '--', ...names], cwd };
  return { argv: [...tar, '--null', '-T', '-'], cwd, stdin: names.map((name) => `${name}\0`).join('') };
}

/** A folder that still holds something, which was left out of the archive, stays. */
function removalSteps(packed: readonly Member[]): Step[] {
  const paths = (folders: boolean): string[] =>
    packed.filter(({ isFolder }) => isFolder === folders).map(({ path }) => operand(path));
  return [
    ...inBatches(paths(false)).map((batch) => ['rm', '-f', ...batch]),
    ...inBatches(paths(true).sort().reverse()).map((batch) => ({
      script: 'rmdir "$@" 2>/dev/null; true',
      args: batch,
    })),
  ];
}

/** Runs `pack`, and puts what it wrote at `dest` if that differs. */
async function install(
  given: Args,
  host: Host,
  task: Task,
  dest: string,
  pack: (output: string) => Step,
): Promise<Result> {
  return offeringScratch(host, await scratchRoot(host, task), async (scratch) => {
    const from = within(await scratch.folder(), `new.${given.format}`);
    const [, placement] = await allInOrder([
      runSteps([pack(from)], host),
      readPlacement(host, from, { ...given, path: dest, follow: true }),
    ]);
    return { ...(await putInPlace(host, task, placement, scratch)), path: undefined };
  });
}

interface Selection {
  readonly expanded: string[];
  readonly excluded: string[];
  readonly paths: string[];
  readonly stats: (FileStat | undefined)[];
  /** Those of `paths` that exist. */
  readonly tops: Member[];
  /** Whether they make an archive, and not one compressed file. */
  readonly many: boolean | undefined;
  readonly dest: string;
}

/** What is to be packed, and where to. */
async function select(given: Args, host: Host): Promise<Selection> {
  const [expanded, excluded] = await Promise.all([expand(host, given.path), expand(host, given.exclude_path)]);
  const unwanted = new Set(excluded);
  const paths = [...new Set(expanded)].filter((path) => !unwanted.has(path)).sort();
  const asked = { path: given.path.join(', ') };
  if (paths.length === 0) {
    throw new TaskFailure('Error, no source paths were found', {
      ...asked,
      expanded_paths: expanded.join(', '),
      expanded_exclude_paths: excluded.join(', '),
    });
  }
  const stats = await statAll(host, paths);
  const tops = paths.flatMap((path, at) => (stats[at] ? [{ path, isFolder: stats[at].type === 'directory' }] : []));
  const many =
    given.force_archive || paths.length > 1 || given.path.some((path) => WILDCARD.test(path)) || tops[0]?.isFolder;
  if (many && !given.dest) {
    throw new TaskFailure('Error, must specify "dest" when archiving multiple files or trees', {
      ...asked,
      dest: 'None',
    });
  }
  const dest = given.dest ?? `${paths[0]}.${given.format}`;
  if (
    given.remove &&
    tops.some(({ path, isFolder }) => isFolder && posix.normalize(dest).startsWith(within(posix.normalize(path), '')))
  ) {
    throw new TaskFailure('Error, created archive can not be contained in source paths when remove=true', asked);
  }
  return { expanded, excluded, paths, stats, tops, many, dest };
}

export default defineModule({
  name: 'community.general.archive',
  summary: 'Pack or compress files on the host.',
  notes: [
    'The host needs tar, zip, gzip, bzip2 or xz, as the format requires.',
    '`remove` keeps what `exclusion_patterns` left out.',
  ],
  args,
  examples: [{ path: '/var/lib/app', dest: '/backups/app.tgz' }],
  lock: ({ dest, path }) => dest ?? path[0],
  async plan(given, host, task) {
    const { format, remove } = given;
    const { expanded, excluded, paths, stats, tops, many, dest } = await select(given, host);
    const arcroot = commonFolder(paths);
    const missing = paths.filter((_, at) => !stats[at]);
    const result = { dest, arcroot, missing, archived: [], expanded_paths: expanded, expanded_exclude_paths: excluded };
    const [present, found] = await allInOrder([
      planAttributes(host, task, { ...given, path: dest, follow: true }),
      membersOf(host, tops),
    ]);
    const oldState = !present.target.stat
      ? 'absent'
      : /\.(tar(\.\w+)?|tgz|tbz2|zip)$/i.test(dest)
        ? 'archive'
        : 'compress';
    if (tops.length === 0)
      return { ...present, result: { ...present.result, ...result, path: undefined, dest_state: oldState } };

    const unwanted = (given.exclusion_patterns ?? []).map(compileWildcard);
    const members = found.filter(
      ({ path }) => path !== dest && !unwanted.some((test) => test(path.slice(arcroot.length))),
    );
    const names = members.map(({ path }) => path.slice(arcroot.length));
    const busybox = present.target.identity.userland === 'busybox';
    const pack = (output: string): Step =>
      many || format === 'zip' || format === 'tar'
        ? packStep(given, arcroot, names, output, busybox)
        : { script: 'from=$1 to=$2; shift 2; "$@" <"$from" >"$to"', args: [paths[0]!, output, ...COMPRESSORS[format]] };
    return {
      result: { ...result, dest_state: oldState },
      async apply() {
        const installed = await install(given, host, task, dest, pack);
        const removed = await carryOut({ steps: remove ? removalSteps([...members, ...tops]) : [] }, host, false);
        const dest_state = missing.length > 0 ? 'incomplete' : many || format === 'tar' ? 'archive' : 'compress';
        return { ...installed, ...removed, dest_state, archived: members.map(({ path }) => path) };
      },
    };
  },
});
