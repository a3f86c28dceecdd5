import type { RunChange } from '../module/plan.js';
import type { HostCounts } from '../report/events.js';
import { mergeDicts } from '../values/merge.js';
import { type Dict, isDict, typeName } from '../values/model.js';
import { operate } from '../values/python-operators.js';

/** The numbers of the recap, and those that `set_stats` adds. */
export class Stats {
  readonly hosts = new Map<string, HostCounts>();
  readonly custom: Dict = new Map();

  count(host: string, ...counters: (keyof HostCounts)[]): void {
    let counts = this.hosts.get(host);
    if (!counts)
      this.hosts.set(
        host,
        (counts = { ok: 0, changed: 0, unreachable: 0, failed: 0, skipped: 0, rescued: 0, ignored: 0 }),
      );
    for (const counter of counters) counts[counter]++;
  }

  setCustom(host: string, { data, perHost, aggregate }: Extract<RunChange, { kind: 'set_stats' }>): void {
    const owner = perHost ? host : '_run';
    const values = (this.custom.get(owner) ?? new Map()) as Dict;
    this.custom.set(owner, values);
    for (const [name, value] of data) {
      const old = aggregate ? values.get(name) : undefined;
      if (old === undefined) values.set(name, value);
      else if (isDict(old) && isDict(value)) values.set(name, mergeDicts([old, value]));
      else if (typeName(old) === typeName(value)) values.set(name, operate('+', old, value));
    }
  }
}
