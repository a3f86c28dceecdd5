import { PlayError } from './errors.js';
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

/** Of two equal dicts Ansible takes the later, with its order. An undefined entry may yet be replaced, so it is no fault. */
function areEqual(a: Dict, b: Dict | undefined): boolean {
  try {
    return a.size === b?.size && equals(a, b);
  } catch (error) {
    if (error instanceof PlayError) return false;
    throw error;
  }
}

function mergeValues(low: Value | undefined, high: Value, recursive: boolean, lists: ListMerge): Value {
  if (recursive && isDict(low) && isDict(high))
    return areEqual(low, high) ? new Map(high) : mergeDicts([low, high], true, lists);
  return Array.isArray(low) && Array.isArray(high) ? mergeLists(low, high, lists) : high;
}

/** Ansible does not append a dict's lists to those of an equal dict. */
function addsNothing(a: Dict, b: Dict, lists: ListMerge): boolean {
  return lists !== 'replace' && equals(a, b);
}

/** Merges as `hash_behaviour = merge` does, from the first dict to the last. Later ones win, and none is changed. */
export function mergeDicts(dicts: readonly Dict[], recursive = true, lists: ListMerge = 'replace'): Dict {
  const merged: Dict = new Map();
  for (const dict of dicts) {
    if (addsNothing(merged, dict, lists)) continue;
    for (const [written, high] of dict) {
      const key = keyIn(merged, written);
      merged.set(key, mergeValues(merged.get(key), high, recursive, lists));
    }
  }
  return merged;
}

/** Merges as the `combine` filter does, from the last dict to the first, which differs where the types of values do. */
export function combineDicts(given: readonly Dict[], recursive: boolean, lists: ListMerge): Dict {
  const dicts = given.length === 2 && areEqual(given[0]!, given[1]) ? given.slice(1) : given;
  const shallow = mergeDicts(dicts, false);
  if (!recursive && lists === 'replace') return shallow;
  const merged: Dict = new Map();
  for (const dict of dicts.toReversed()) {
    if (addsNothing(dict, merged, lists)) continue;
    for (const [written, low] of dict) {
      const key = keyIn(shallow, written);
      merged.set(key, merged.has(key) ? mergeValues(low, merged.get(key)!, recursive, lists) : low);
    }
  }
  return new Map(Array.from(shallow.keys(), (key) => [key, merged.get(key)!]));
}
