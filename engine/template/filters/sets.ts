import { PlayError } from '../../values/errors.js';
import { tuple, type Value } from '../../values/model.js';
import { checkListLength } from '../../values/python-limits.js';
import { toIndex } from '../../values/python-operators.js';
import { iterate } from '../../values/python.js';
import { distinct, ValueSet } from '../../values/value-set.js';
import { rearranged } from '../copies.js';
import { defineFilter, type Filter } from '../library.js';
import { inPythonOrder } from './set-order.js';

type Items = readonly Value[];

function among(items: Items, others: Items, wanted: boolean): Value[] {
  const set = new ValueSet(others);
  return distinct(items).filter((item) => set.has(item) === wanted);
}

/** Each keeps the order in which items first appear. */
export const SET_OPERATIONS = {
  union: (a: Items, b: Items): Value[] => distinct(rearranged([a, b] as Value[][], (lists) => lists.flat()) as Value[]),
  intersect: (a: Items, b: Items): Value[] => among(a, b, true),
  difference: (a: Items, b: Items): Value[] => among(a, b, false),
  symmetric_difference: (a: Items, b: Items): Value[] => [...among(a, b, false), ...among(b, a, false)],
};

function setFilter(name: keyof typeof SET_OPERATIONS, summary: string): Filter {
  return defineFilter({
    summary,
    parameters: ['b'],
    run(value, [other]) {
      const a = iterate(value);
      // Ansible never looks at the other list here, so it may be unset.
      if (a.length === 0 && other === null && (name === 'difference' || name === 'intersect')) return [];
      const b = iterate(other);
      return inPythonOrder(name, a, b) ?? SET_OPERATIONS[name](a, b);
    },
  });
}

/** Every way to pick `count` items, in order. `choices` gives the indexes that may follow those already picked. */
function picks(count: number, choices: (picked: number[]) => number[]): number[][] {
  if (count < 0) throw new PlayError('the count cannot be negative');
  let ways: number[][] = [[]];
  for (let place = 0; place < count && ways.length > 0; place++) {
    let made = 0;
    ways = ways.flatMap((picked) => {
      const next = choices(picked);
      checkListLength((made += next.length * (place + 1)));
      return next.map((index) => [...picked, index]);
    });
  }
  return ways;
}

function arrangements(items: Items, count: number, allows: (index: number, picked: number[]) => boolean): Value[] {
  const indexes = [...items.keys()];
  const ways = count > items.length ? [] : picks(count, (picked) => indexes.filter((index) => allows(index, picked)));
  return ways.map((picked) => tuple(picked.map((index) => items[index]!)));
}

export const SET_FILTERS = {
  union: setFilter('union', 'The items that are in either list, once each.'),
  intersect: setFilter('intersect', 'The items that are in both lists, once each.'),
  difference: setFilter('difference', 'The items that are not in the other list, once each.'),
  symmetric_difference: setFilter('symmetric_difference', 'The items that are in just one of two lists, once each.'),
  product: defineFilter({
    summary: 'Every way to take one item from each list.',
    parameters: ['*others', 'repeat?'],
    run(value, [others, repeat = 1]) {
      const lists = [value, ...others].map(iterate);
      const listAt = (place: number): Items => lists[place % lists.length]!;
      return picks(lists.length * toIndex(repeat), (picked) => [...listAt(picked.length).keys()]).map((picked) =>
        tuple(picked.map((index, place) => listAt(place)[index]!)),
      );
    },
  }),
  permutations: defineFilter({
    summary: 'Every ordering of the items, or of `r` of them.',
    parameters: ['r?'],
    run(value, [count]) {
      const items = iterate(value);
      return arrangements(items, toIndex(count ?? items.length), (index, picked) => !picked.includes(index));
    },
  }),
  combinations: defineFilter({
    summary: 'Every choice of `r` items.',
    parameters: ['r'],
    run(value, [r]) {
      const [items, count] = [iterate(value), toIndex(r)];
      const leavesEnough = (index: number, picked: number[]): boolean => items.length - index >= count - picked.length;
      return arrangements(
        items,
        count,
        (index, picked) => index > (picked.at(-1) ?? -1) && leavesEnough(index, picked),
      );
    },
  }),
};
