import { type Dict, isDict, type Value } from './model.js';
import { equals, keyIn } from './python.js';
import { ValueSet } from './value-set.js';

export const LIST_MERGES = ['replace', 'keep', 'append', 'prepend', 'append_rp', 'prepend_rp'] as const;
export type ListMerge = (typeof LIST_MERGES)[number];

function mergeLists(low: Value[], high: Value[], how: ListMerge): Value[] {
  if (how === 'replace' || how === 'keep') return how === 'keep' ? low : high;
  const replaced = new ValueSet(how.endsWith('_rp') ? high : []);
  const kept = how.endsWith('_rp') ? low.filter((item) => !replaced.has(item)) : low;
  return how.startsWith('append') ? [...kept, ...high] : [...high, ...kept];
}

/** Merges as the `combine` filter and `hash_behaviour = merge` do. Later dicts win, and none is changed. */
export function mergeDicts(dicts: readonly Dict[], recursive = true, lists: ListMerge = 'replace'): Dict {
  const merged: Dict = new Map();
  for (const dict of dicts) {
    // Ansible does not append a dict's lists to those of an equal dict.
    if (lists !== 'replace' && equals(merged, dict)) continue;
    for (const [written, high] of dict) {
      const key = keyIn(merged, written);
      const low = merged.get(key);
      if (recursive && isDict(low) && isDict(high)) merged.set(key, mergeDicts([low, high], true, lists));
      else merged.set(key, Array.isArray(low) && Array.isArray(high) ? mergeLists(low, high, lists) : high);
    }
  }
  return merged;
}
