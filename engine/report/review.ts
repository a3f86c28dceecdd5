import type { Diff } from '../module/plan.js';
import { toText } from '../values/python.js';
import type { Location } from '../values/source.js';
import { diffText } from './diff.js';
import type { Problem, Reporter, RunEvent } from './events.js';
import type { ResultEvent } from './results.js';

const DIFF_CONTEXT = 3;

/** One thing that a task would do, with all the hosts on which it would do the same. */
export interface Entry {
  readonly task: string;
  readonly location: Location | undefined;
  readonly item: string | undefined;
  readonly hosts: string[];
  readonly diff?: string;
  readonly reason?: string;
}

export const SECTIONS = ['deletions', 'changes', 'unpredicted', 'failures'] as const;
export type Section = (typeof SECTIONS)[number];

function isRemoval({ before, after }: Diff): boolean {
  return Boolean(before) && !after;
}

/** Gathers the events of a check run into what a reviewer needs to see. */
export class Review implements Reporter {
  private readonly entries = new Map<string, Entry & { section: Section }>();
  readonly messages: (Problem & { readonly type: 'warning' | 'error' })[] = [];

  section(wanted: Section): Entry[] {
    return [...this.entries.values()].flatMap(({ section, ...entry }) =>
      section === wanted ? [{ ...entry, hosts: entry.hosts.toSorted() }] : [],
    );
  }

  private add(section: Section, event: ResultEvent, details: Pick<Entry, 'diff' | 'reason'>): void {
    const { name: task, location } = event.task;
    const item = event.type === 'item-result' ? toText(event.label) : undefined;
    const key = JSON.stringify([section, task, location?.file, location?.line, item, details]);
    if (!this.entries.has(key)) this.entries.set(key, { section, task, location, item, hosts: [], ...details });
    const { hosts } = this.entries.get(key)!;
    if (hosts.at(-1) !== event.host) hosts.push(event.host);
  }

  private addChanges(event: ResultEvent): void {
    const text = (diffs: readonly Diff[]): string | undefined =>
      diffs
        .map((diff) => diffText(diff, DIFF_CONTEXT).trimEnd())
        .filter(Boolean)
        .join('\n') || undefined;
    const removals = event.removes ? event.diffs : event.diffs.filter(isRemoval);
    const others = event.diffs.filter((diff) => !removals.includes(diff));
    if (event.removes || removals.length > 0) this.add('deletions', event, { diff: text(removals) });
    if (others.length > 0 || (!event.removes && removals.length === 0))
      this.add('changes', event, { diff: text(others) });
  }

  readonly listen = (event: RunEvent): void => {
    if (event.type === 'warning' || event.type === 'error') this.messages.push(event);
    if (event.type !== 'item-result' && (event.type !== 'host-result' || event.looped)) return;
    const isIgnored = event.type === 'host-result' && event.ignored;
    if (event.status === 'changed') this.addChanges(event);
    if (event.unpredicted) this.add('unpredicted', event, { reason: event.unpredicted });
    if (event.problem && !isIgnored) this.add('failures', event, { reason: event.problem.message });
  };
}
