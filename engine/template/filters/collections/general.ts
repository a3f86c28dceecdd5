import { crc32 } from 'node:zlib';
import { PlayError } from '../../../values/errors.js';
import { LIST_MERGES, mergeDicts } from '../../../values/merge.js';
import { type Dict, isDict, typeName, type Value } from '../../../values/model.js';
import { updateDict } from '../../../values/python-collections.js';
import { operate } from '../../../values/python-operators.js';
import { requireText } from '../../../values/python-strings.js';
import { iterate } from '../../../values/python.js';
import { identityOf } from '../../../values/value-set.js';
import { looseVersion } from '../../../values/versions.js';
import { defineFilter, type Filter } from '../../library.js';
import { keyedBy, member } from '../dicts.js';
import { SET_OPERATIONS } from '../sets.js';
import { isOn, oneOf, requireDict, requireList, sortedBy, wrongType } from '../support.js';

/** The lists in a list of lists, or else the list itself. */
function listsIn(list: Value): Value[] {
  return requireList(list).every((item) => Array.isArray(item)) ? requireList(list) : [list];
}

function orderedSetFilter(name: keyof typeof SET_OPERATIONS, summary: string): Filter {
  return defineFilter({
    summary: `${summary} Keeps their order.`,
    parameters: ['*others', 'flatten?'],
    run(value, [others, flatten]) {
      const lists = isOn(flatten) ? [value, ...others].flatMap(listsIn) : [value, ...others];
      if (lists.length === 0) return [];
      return lists.reduce((result, list) => SET_OPERATIONS[name](iterate(result), iterate(list)));
    },
  });
}

export const GENERAL_FILTERS = {
  version_sort: defineFilter({
    summary: 'Sorts versions, so that 1.10 comes after 1.9.',
    parameters: ['reverse?'],
    run: (value, [reverse]) => sortedBy(iterate(value), (item) => looseVersion(requireText(item)), isOn(reverse)),
  }),
  dict: defineFilter({ summary: 'A dictionary made of pairs.', run: (value) => updateDict(new Map(), value) }),
  dict_kv: defineFilter({
    summary: 'A dictionary that holds this value under one key.',
    parameters: ['key'],
    run: (value, [key]) => new Map([[key, value]]),
  }),
  groupby_as_dict: defineFilter({
    summary: 'Dictionaries in one dictionary, under an attribute that is unique to each.',
    parameters: ['attribute'],
    run: (value, [key]) => keyedBy(requireList(value), key, false),
  }),
  counter: defineFilter({
    summary: 'How often each item occurs.',
    run(value) {
      const counts = new Map<string, [Value, number]>();
      for (const item of typeof value === 'string' ? value : requireList(value)) {
        if (typeName(item) === 'list' || isDict(item)) throw wrongType(item, 'items that can be keys');
        const [first, count] = counts.get(identityOf(item)) ?? [item, 0];
        counts.set(identityOf(item), [first, count + 1]);
      }
      return new Map(counts.values());
    },
  }),
  accumulate: defineFilter({
    summary: 'The running totals of the items.',
    run(value) {
      const totals: Value[] = [];
      for (const item of iterate(value)) totals.push(totals.length > 0 ? operate('+', totals.at(-1)!, item) : item);
      return totals;
    },
  }),
  lists_mergeby: defineFilter({
    summary: 'Merges the dictionaries of several lists that agree on a key, which is the last argument.',
    parameters: ['*lists', 'recursive?', 'list_merge?'],
    run(value, [rest, recursive, how = 'replace']) {
      const key = rest.at(-1);
      if (typeof key !== 'string') throw new PlayError('the last argument must be the key to merge by');
      const lists = [value, ...rest.slice(0, -1)].flatMap(listsIn);
      // As in Ansible, a lone list is neither merged nor sorted.
      if (lists.length === 1) return lists[0]!;
      const byKey = new Map<Value, Dict>();
      for (const item of lists.flat()) {
        if (!requireDict(item).has(key)) continue;
        const earlier = byKey.get(member(item, key)) ?? new Map();
        byKey.set(
          member(item, key),
          mergeDicts([earlier, requireDict(item)], isOn(recursive), oneOf('list_merge', how, LIST_MERGES)),
        );
      }
      return sortedBy([...byKey.values()], (item) => member(item, key));
    },
  }),
  lists_union: orderedSetFilter('union', 'The items that are in any list.'),
  lists_intersect: orderedSetFilter('intersect', 'The items that are in every list.'),
  lists_difference: orderedSetFilter('difference', 'The items that are not in the other list.'),
  lists_symmetric_difference: orderedSetFilter(
    'symmetric_difference',
    'The items that are in an odd number of the lists.',
  ),
  crc32: defineFilter({
    summary: 'The CRC-32 of text, in hexadecimal.',
    run: (value) => crc32(requireText(value)).toString(16),
  }),
  unicode_normalize: defineFilter({
    summary: 'Text in the Unicode form `NFC`, `NFD`, `NFKC` or `NFKD`.',
    parameters: ['form?'],
    run: (value, [form = 'NFC']) => requireText(value).normalize(oneOf('form', form, ['NFC', 'NFD', 'NFKC', 'NFKD'])),
  }),
};
