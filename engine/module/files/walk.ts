import { type FileStat, type Host, type Output, Unreachable } from '../../host/host.js';
import { messageOf } from '../../values/errors.js';
import { within } from './folders.js';
import { FIELDS, parseFields, recordsByPath, startingPoint } from './stat-all.js';

export interface Entry {
  readonly path: string;
  /** The path below the folder that was walked. */
  readonly name: string;
  /** Its `blockSize` and `specialDevice` may be 0. */
  readonly stat: FileStat;
}

export interface WalkOptions {
  readonly depth?: number;
  /** Enter links to folders. An entry still describes the link itself. */
  readonly follow?: boolean;
  /** Which names are worth describing. */
  readonly only?: (name: string) => boolean;
  /** Wildcards that match the last part of each such name. They only spare the host work. */
  readonly likely?: readonly string[];
  /** Give the names of owners and groups, which takes the host longer than all the rest. */
  readonly withOwners?: boolean;
}

export interface Walk {
  /** Every path below the folder. Each folder comes before what it holds. */
  readonly names: string[];
  readonly entries: Entry[];
  /** What could not be read, in the host's words. */
  readonly errors: string[];
}

/** What makes GNU find describe an entry as it goes. Under `-L` it would describe a link's target, so links are left. */
function describing({ follow, likely = [], withOwners }: WalkOptions): string[] {
  const isNarrow = likely.length > 0 && !likely.some((pattern) => /[?[\\/]/.test(pattern));
  const names = isNarrow ? ['(', ...likely.flatMap((pattern) => ['-o', '-name', pattern]).slice(1), ')'] : [];
  return [...names, ...(follow ? ['!', '-xtype', 'l'] : []), '-printf', `${FIELDS}${withOwners ? ':%u:%g' : ''}\\0`];
}

async function find(host: Host, root: string, options: WalkOptions): Promise<Output> {
  const limit = options.depth === undefined ? [] : ['-maxdepth', `${options.depth}`];
  const argv = ['find', options.follow ? '-L' : '-H', root, '-mindepth', '1', ...limit, '-print0'];
  const run = (more: string[]): Promise<Output> => host.run({ argv: [...argv, ...more], env: { LC_ALL: 'C' } });
  if ((await host.identity()).userland !== 'gnu') return run([]);
  const output = await run(describing(options));
  // GNU's stat may stand beside another find.
  return output.bytes.length === 0 && /-(printf|xtype)/.test(output.stderr) ? run([]) : output;
}

/** All that is under a folder: in one round trip with GNU find, and otherwise in two. */
export async function walk(host: Host, folder: string, options: WalkOptions = {}): Promise<Walk> {
  // An empty variable must not stand for the working folder.
  if (folder === '') return { names: [], entries: [], errors: [] };
  const root = within(startingPoint(folder), '');
  const { stdout, stderr } = await find(host, root, options);
  const errors = stderr.split('\n').filter(Boolean);
  const found = recordsByPath(stdout, (path) => path.slice(root.length).replace(/^\/+/, ''));
  const names = found.paths.sort();
  const ask = async (name: string): Promise<FileStat | undefined> => {
    const path = within(folder, name);
    const stat = await host.stat(path).catch((error: unknown) => {
      if (error instanceof Unreachable) throw error;
      errors.push(messageOf(error));
    });
    // Anything else that is missing was removed meanwhile.
    if (!stat && name.includes('\ufffd')) errors.push(`the name of ${path} is not UTF-8`);
    return stat ?? undefined;
  };
  const wanted = options.only ? names.filter(options.only) : names;
  const stats = wanted.map((name) =>
    name.includes('\ufffd') ? undefined : parseFields(found.records.get(name) ?? ''),
  );
  await Promise.all(stats.flatMap((stat, at) => (stat ? [] : ask(wanted[at]!).then((late) => (stats[at] = late)))));
  const entries = wanted.flatMap((name, at) =>
    stats[at] ? { path: within(folder, name), name, stat: stats[at] } : [],
  );
  return { names, errors, entries };
}
