import { PlayError } from '../../values/errors.js';
import { combineDicts, LIST_MERGES } from '../../values/merge.js';
import { type Dict, isDict, tuple, type Value } from '../../values/model.js';
import { setEntry } from '../../values/python-collections.js';
import { Undefined } from '../../values/python-objects.js';
import { keyIn, toRepr } from '../../values/python.js';
import { defineFilter } from '../library.js';
import { flatten } from './lists.js';
import { folding, isOn, oneOf, requireDict, requireList, sortedBy } from './support.js';

/** The value under a key that a dictionary must have. */
export function member(item: Value, key: Value): Value {
  const dict = requireDict(item);
  const value = dict.get(keyIn(dict, key));
  if (value !== undefined) return value;
  throw new PlayError(`the key ${toRepr(key)} is missing from an item with the keys ${toRepr([...dict.keys()])}`);
}

/** Dictionaries by the value of one of their keys. */
export function keyedBy(items: readonly Value[], key: Value, overwrite: boolean): Dict {
  const keyed: Dict = new Map();
  for (const item of items) {
    const { size } = keyed;
    setEntry(keyed, member(item, key), item);
    if (keyed.size === size && !overwrite) throw new PlayError(`the key ${toRepr(member(item, key))} is not unique`);
  }
  return keyed;
}

function itemsOrValues(value: Value): Value[] {
  return isDict(value) ? [...value.values()] : requireList(value);
}

export const DICT_FILTERS = {
  combine: defineFilter({
    summary:
      'Merges dictionaries; later ones win. `list_merge` is `replace`, `keep`, `append`, `prepend`, `append_rp` or `prepend_rp`.',
    parameters: ['*others', 'recursive?', 'list_merge?'],
    run(value, [others, recursive, lists = 'replace']) {
      const dicts = flatten([value, ...others], 1);
      if (dicts.length === 1) return dicts[0]!;
      return combineDicts(dicts.map(requireDict), isOn(recursive), oneOf('list_merge', lists, LIST_MERGES));
    },
  }),
  dict2items: defineFilter({
    summary: 'A dictionary as a list of `key` and `value` entries.',
    parameters: ['key_name?', 'value_name?'],
    run: (value, [keyName = 'key', valueName = 'value']) =>
      Array.from(requireDict(value), ([key, item]) => new Map<Value, Value>().set(keyName, key).set(valueName, item)),
  }),
  items2dict: defineFilter({
    summary: 'A list of `key` and `value` entries as a dictionary.',
    parameters: ['key_name?', 'value_name?'],
    run(value, [keyName = 'key', valueName = 'value']) {
      const dict: Dict = new Map();
      for (const item of requireList(value)) setEntry(dict, member(item, keyName), member(item, valueName));
      return dict;
    },
  }),
  items: defineFilter({
    summary: "A dictionary's pairs of key and value.",
    acceptsUndefined: true,
    run: (value) => (value instanceof Undefined ? [] : Array.from(requireDict(value), tuple)),
  }),
  dictsort: defineFilter({
    summary: "A dictionary's pairs, sorted `by` key or value.",
    parameters: ['case_sensitive?', 'by?', 'reverse?'],
    run(value, [caseSensitive, by = 'key', reverse]) {
      const half = oneOf('by', by, ['key', 'value']) === 'key' ? 0 : 1;
      const keyOf = folding((pair) => (pair as Value[])[half]!, caseSensitive);
      return sortedBy(Array.from(requireDict(value), tuple), keyOf, isOn(reverse));
    },
  }),
  rekey_on_member: defineFilter({
    summary: 'Dictionaries in one dictionary, under the value that each has for a key.',
    parameters: ['key', 'duplicates?'],
    run: (value, [key, duplicates = 'error']) =>
      keyedBy(itemsOrValues(value), key, oneOf('duplicates', duplicates, ['error', 'overwrite']) === 'overwrite'),
  }),
  subelements: defineFilter({
    summary: 'Pairs each item with each element of a list inside it.',
    parameters: ['subelements', 'skip_missing?'],
    run(value, [path, skipMissing]) {
      const keys = typeof path === 'string' ? path.split('.') : requireList(path);
      return itemsOrValues(value).flatMap((item) => {
        let inner = item;
        for (const key of keys) {
          if (isOn(skipMissing) && !requireDict(inner).has(key)) return [];
          inner = member(inner, key);
        }
        return requireList(inner).map((element) => tuple([item, element]));
      });
    },
  }),
};
