import type { Data } from '../../../engine/module/index.js';
import type { Probe, Survey } from './survey.js';

/** Facts by name, without the `ansible_` prefix. */
export type Facts = Record<string, Data>;

export interface Gathering {
  /** What the collectors before this one found. */
  readonly known: Facts;
  readonly factPath: string;
  warn(message: string): void;
}

/** One of `gather_subset`'s groups of facts. */
export interface Collector extends Probe {
  /** Its name, then the other names that select it. */
  readonly names: readonly [string, ...string[]];
  /** Whether it belongs to the `min` subset. */
  readonly minimal?: boolean;
  /** Collectors that are gathered whenever this one is. */
  readonly needs?: readonly Collector[];
  /** Probes that other collectors use too. Each runs once. */
  readonly shares?: readonly Probe[];
  facts(found: Survey, gathering: Gathering): Facts;
}
