import { posix } from 'node:path';
import { type Entry, resolveMode, walk } from '../../engine/module/files/index.js';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type FileStat,
  TaskFailure,
  typeName,
} from '../../engine/module/index.js';
import { compileRegex } from '../../engine/values/regex.js';
import { compileWildcard } from '../../engine/values/wildcard.js';
import { withContent } from './parts/find-content.js';
import { checksumAlgorithmArg, statFields } from './parts/stat-fields.js';

const args = {
  paths: arg.list(arg.path(''), 'The folders to search.', { required: true, aliases: ['name', 'path'] }),
  patterns: arg.list(arg.str(''), 'Names to match, with * and ?.', { default: [], aliases: ['pattern'] }),
  excludes: arg.list(arg.str(''), 'Names to leave out.', { aliases: ['exclude'] }),
  use_regex: arg.bool('patterns and excludes are regular expressions.', { default: false }),
  file_type: arg.choice(['any', 'directory', 'file', 'link'], 'What to look for.', { default: 'file' }),
  recurse: arg.bool('Search subfolders too.', { default: false }),
  depth: arg.int('With recurse, how many levels to search.'),
  follow: arg.bool('Enter links to folders.', { default: false }),
  hidden: arg.bool('Include names that start with a dot.', { default: false }),
  age: arg.str('At least this old, such as 2d; at most, if negative. Units: s, m, h, d, w.'),
  age_stamp: arg.choice(['atime', 'ctime', 'mtime'], 'The time that age goes by.', { default: 'mtime' }),
  size: arg.str('At least this large, such as 10m; at most, if negative. Units: b, k, m, g, t.'),
  mode: arg.raw('Permissions to match, as text.'),
  exact_mode: arg.bool('If false, any one bit of mode is a match.', { default: true }),
  contains: arg.str('A regular expression that must match at the start of a line.'),
  read_whole_file: arg.bool('Search for contains anywhere, across lines.', { default: false }),
  encoding: arg.str('The character set for contains.'),
  get_checksum: arg.bool("Report each file's checksum.", { default: false }),
  checksum_algorithm: checksumAlgorithmArg,
  limit: arg.int('Stop after this many matches.'),
};
type Args = ArgumentsOf<typeof args>;

const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const BYTES = { b: 1, k: 2 ** 10, m: 2 ** 20, g: 2 ** 30, t: 2 ** 40 };

/** A test of "at least" or, for a negative amount, "at most". */
function threshold(
  name: 'age' | 'size',
  text: string | undefined,
  units: Readonly<Record<string, number>>,
): (value: number) => boolean {
  if (text === undefined) return () => true;
  const [, count, unit] = /^(-?\d+)([a-z]?)$/.exec(text.toLowerCase()) ?? [];
  const amount = Number(count) * (unit ? (units[unit] ?? NaN) : 1);
  if (Number.isNaN(amount)) throw new TaskFailure(`failed to process ${name}`, { [name]: text });
  return (value) => (amount >= 0 ? value >= amount : value <= -amount);
}

function nameTest({ patterns, excludes = [], use_regex, hidden }: Args): (name: string) => boolean {
  const compile = (pattern: string): ((name: string) => unknown) =>
    use_regex ? (name) => compileRegex(pattern).match(name) : compileWildcard(pattern);
  const [wanted, unwanted] = [patterns.map(compile), excludes.map(compile)];
  return (name) =>
    (hidden || !name.startsWith('.')) &&
    (wanted.length === 0 || wanted.some((test) => test(name))) &&
    !unwanted.some((test) => test(name));
}

function statTest(given: Args): (stat: FileStat, now: number) => boolean {
  const { file_type, mode, exact_mode } = given;
  if (mode !== undefined && typeof mode !== 'string') {
    throw new TaskFailure(
      `argument 'mode' is not a string and conversion is not allowed, value is of type ${typeName(mode)}`,
    );
  }
  const [oldEnough, largeEnough] = [threshold('age', given.age, SECONDS), threshold('size', given.size, BYTES)];
  const bits = mode ? resolveMode(mode, { mode: 0, isDirectory: false, umask: 0 }, () => ({})) : undefined;
  return (stat, now) =>
    (file_type === 'any' || file_type === stat.type) &&
    oldEnough(Math.max(0, now - stat[given.age_stamp])) &&
    (stat.type !== 'file' || largeEnough(stat.size)) &&
    (bits === undefined || (exact_mode ? stat.mode === bits : (stat.mode & bits) !== 0));
}

/** As in Ansible, what is in a folder comes before what is in its subfolders. */
function byDepth(entries: readonly Entry[]): Entry[] {
  const levels: Entry[][] = [];
  for (const entry of entries) (levels[entry.name.split('/').length] ??= []).push(entry);
  return levels.flat();
}

export default defineModule({
  name: 'ansible.builtin.find',
  summary: 'List the files in folders that meet conditions.',
  notes: [
    'Matches are sorted by depth, then by path. `contains` is matched on the controller, so each candidate is transferred, unless the pattern is plain words that the host finds missing.',
  ],
  args,
  examples: [{ paths: '/var/log', patterns: '*.gz', age: '4w', recurse: true }],
  async plan(given, host, task) {
    const { paths, recurse, follow, contains, limit = Infinity } = given;
    if (limit <= 0) throw new TaskFailure(`limit cannot be ${limit} (use None for unlimited)`);
    const [named, fits] = [nameTest(given), statTest(given)];
    const levels = recurse ? given.depth || Infinity : 1;
    const only = (name: string): boolean =>
      (levels === Infinity || name.split('/').length <= levels) && named(posix.basename(name));
    // Ansible's count of `examined` takes in one level more than it searches.
    const depth = !recurse ? 1 : given.depth ? given.depth + 1 : undefined;
    const likely = given.use_regex ? undefined : given.patterns;
    const [clock, folders, walks] = await Promise.all([
      given.age ? host.run(['date', '+%s']) : undefined,
      Promise.all(paths.map((path) => host.stat(path, { follow: true }).catch(() => undefined))),
      Promise.all(paths.map((path) => walk(host, path, { depth, follow, only, likely, withOwners: true }))),
    ]);
    const skipped = new Map<string, string>();
    for (const [at, path] of paths.entries()) {
      const problem = folders[at]?.type === 'directory' ? walks[at]!.errors[0] : `'${path}' is not a directory`;
      if (!problem) continue;
      skipped.set(path, problem);
      task.warn(`Skipped '${path}' path due to this access issue: ${problem}`);
    }
    // The clock is in whole seconds, and a file's age must not come out short.
    const now = Number(clock?.stdout ?? 0) + 0.999;
    let found = walks.flatMap(({ entries }) => byDepth(entries)).filter(({ stat }) => fits(stat, now));
    if (contains !== undefined && given.file_type === 'file')
      found = await withContent(found, contains, given, host, task);
    const files = await Promise.all(
      found.slice(0, limit).map(async ({ path, stat }) =>
        Object.assign(statFields(path, stat), {
          pw_name: stat.owner ?? '',
          gr_name: stat.group ?? '',
          checksum:
            given.get_checksum && stat.type === 'file'
              ? await host.checksum(path, given.checksum_algorithm)
              : undefined,
        }),
      ),
    );
    const partly = skipped.size > 0 ? 'Not all paths examined, check warnings for details' : 'All paths examined';
    const msg = files.length === limit ? 'Limit of matches reached' : partly;
    const examined = walks.reduce((sum, { names }) => sum + names.length, 0);
    return { result: { files, msg, matched: files.length, examined, skipped_paths: Object.fromEntries(skipped) } };
  },
});
