import { PlayError } from '../values/errors.js';
import type { Position } from '../values/source.js';
import { forRequirement } from './job.js';
import { isInRange } from './ranges.js';

const MOST_TRIES = 20_000;

export interface Want {
  readonly name: string;
  readonly range: string;
  /** The collection that depends on it, if the user did not ask for it. */
  readonly by?: string;
  readonly position?: Position;
}

export interface Candidate {
  readonly name: string;
  readonly version: string;
  dependencies(): Promise<Want[]>;
  /** Gives the folder that holds it. Absent if it is installed already. */
  readonly fetch?: () => Promise<string>;
}

/** The versions of a collection that may be chosen, best first. */
export type Offer = (name: string, wants: readonly Want[]) => AsyncIterable<Candidate>;

function conflict(wants: readonly Want[]): PlayError {
  const reasons = wants.map(({ range, by }) => `${range} (${by ? `for ${by}` : 'as asked'})`);
  return new PlayError(`No version of ${wants[0]!.name} is ${reasons.join(' and ')}.`, {
    position: wants.find(({ position }) => position)?.position,
  });
}

/** One version of each collection, such that every range holds. It goes back on a choice that leads to a conflict. */
export async function resolveVersions(asked: readonly Want[], offer: Offer): Promise<Candidate[]> {
  let firstConflict: PlayError | undefined;
  let tries = 0;
  /** Gives the choices, or else the names of the collections whose choice is to blame. */
  const extend = async (
    chosen: ReadonlyMap<string, Candidate>,
    wants: readonly Want[],
  ): Promise<Candidate[] | Set<string>> => {
    const open = wants.find(({ name, range }) => !chosen.has(name) || !isInRange(chosen.get(name)!.version, range));
    if (!open) return [...chosen.values()];
    const same = wants.filter(({ name }) => name === open.name);
    const blamed = new Set([open.name, ...same.flatMap(({ by }) => by ?? [])]);
    for await (const candidate of chosen.has(open.name) ? [] : offer(open.name, same)) {
      if (!same.every(({ range }) => isInRange(candidate.version, range))) continue;
      if (++tries > MOST_TRIES) throw firstConflict ?? conflict(same);
      const more = await forRequirement(open, () => candidate.dependencies());
      const outcome = await extend(new Map(chosen).set(open.name, candidate), [...wants, ...more]);
      // Another version of this one cannot mend a conflict that it has no part in.
      if (Array.isArray(outcome) || !outcome.has(open.name)) return outcome;
      for (const name of outcome) blamed.add(name);
    }
    firstConflict ??= conflict(same);
    return blamed;
  };
  const outcome = await extend(new Map(), asked);
  if (Array.isArray(outcome)) return outcome;
  throw firstConflict!;
}
