import type { FileStat, Host } from '../../host/host.js';
import { MANY_PATHS, statAll } from './stat-all.js';
import type { Entry } from './walk.js';

export interface Comparison {
  /** For each entry: what is at the other path, and whether that has its content or, for a link, its text. */
  readonly stats: (FileStat | undefined)[];
  readonly same: boolean[];
}

function mayMatch({ stat }: Entry, other: FileStat | undefined): boolean {
  return other !== undefined && (stat.type !== 'file' || other.type !== 'file' || stat.size === other.size);
}

async function hasContentOf(host: Host, { path, stat }: Entry, other: string): Promise<boolean> {
  if (stat.type === 'directory') return true;
  const [wanted, present] = await Promise.all(
    [path, other].map((each) => (stat.type === 'link' ? host.readLink(each) : host.checksum(each))),
  );
  return wanted === present;
}

/** Compares entries with what is at `paths`. Among many, a second round trip costs less than needless checksums. */
export async function compareEntries(
  host: Host,
  entries: readonly Entry[],
  paths: readonly string[],
): Promise<Comparison> {
  const reading = statAll(host, paths);
  const known = paths.length > MANY_PATHS ? await reading : undefined;
  const [stats, same] = await Promise.all([
    reading,
    Promise.all(
      entries.map(async (entry, at) => (!known || mayMatch(entry, known[at])) && hasContentOf(host, entry, paths[at]!)),
    ),
  ]);
  return { stats, same };
}
