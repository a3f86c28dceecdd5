import type { FileStat, Host } from '../../host/host.js';
import { inBatches } from './attributes.js';
import { MANY_PATHS, startingPoint, statAll } from './stat-all.js';
import type { Entry } from './walk.js';

export interface Comparison {
  /** For each entry: what is at the other path, and whether that has its content or, for a link, its text. */
  readonly stats: (FileStat | undefined)[];
  readonly same: boolean[];
}

type Pair = readonly [entry: Entry, other: string];

async function isSame(host: Host, [{ path, stat }, other]: Pair): Promise<boolean> {
  if (stat.type === 'directory') return true;
  const [wanted, present] = await Promise.all(
    [path, other].map((each) => (stat.type === 'link' ? host.readLink(each) : host.checksum(each))),
  );
  return wanted === present;
}

/** For pairs of regular files, which need none of the care that `host.checksum` takes over each path. */
async function areSameFiles(host: Host, pairs: readonly Pair[]): Promise<boolean[]> {
  const paths = pairs.flatMap(([{ path }, other]) => [startingPoint(path), startingPoint(other)]);
  const { rc, stdout } = await host.run(['sha1sum', ...paths]);
  const sums = stdout.match(/(?<=^\\?)[\da-f]{40} /gm) ?? [];
  if (rc !== 0 || sums.length !== paths.length) return Promise.all(pairs.map((pair) => isSame(host, pair)));
  return pairs.map((_, at) => sums[2 * at] === sums[2 * at + 1]);
}

/** Reads only the content that may be the same. */
async function compareKnown(host: Host, pairs: readonly Pair[], stats: Comparison['stats']): Promise<boolean[]> {
  const same = new Set<Pair>();
  const files: Pair[] = [];
  const others: Pair[] = [];
  pairs.forEach((pair, at) => {
    const [{ stat }, other] = [pair[0], stats[at]];
    if (stat.type !== 'file' || other?.type !== 'file') {
      if (other) others.push(pair);
    } else if (stat.size === other.size) files.push(pair);
  });
  const answers = await Promise.all([
    ...inBatches(files).map((batch) => areSameFiles(host, batch)),
    Promise.all(others.map((pair) => isSame(host, pair))),
  ]);
  const asked = [...files, ...others];
  for (const [at, answer] of answers.flat().entries()) if (answer) same.add(asked[at]!);
  return pairs.map((pair) => same.has(pair));
}

/** Compares entries with what is at `paths`. Among many, a second round trip costs less than needless checksums. */
export async function compareEntries(
  host: Host,
  entries: readonly Entry[],
  paths: readonly string[],
): Promise<Comparison> {
  const pairs = entries.map((entry, at): Pair => [entry, paths[at]!]);
  const reading = statAll(host, paths);
  const [stats, same] = await Promise.all([
    reading,
    pairs.length > MANY_PATHS
      ? reading.then((known) => compareKnown(host, pairs, known))
      : Promise.all(pairs.map((pair) => isSame(host, pair))),
  ]);
  return { stats, same };
}
