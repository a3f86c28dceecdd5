import { PlayError } from '../../values/errors.js';
import { Float, tuple, type Value } from '../../values/model.js';
import { checkListLength } from '../../values/python-limits.js';
import { defined, NamedTuple, Undefined } from '../../values/python-objects.js';
import { operate, toIndex } from '../../values/python-operators.js';
import { compare, equals, iterate, numberOf } from '../../values/python.js';
import { distinct } from '../../values/value-set.js';
import { rearranged } from '../copies.js';
import { defineFilter, type Filter } from '../library.js';
import { folding, isOn, pathReader, requireNumber, sortedBy, wrongType } from './support.js';

/** One result of `groupby`. */
class Group extends NamedTuple {
  protected get names(): string[] {
    return ['grouper', 'list'];
  }
}

export function flatten(items: readonly Value[], levels = Infinity, skipNulls = true): Value[] {
  return items.flatMap((item) => {
    if (Array.isArray(item)) return levels >= 1 ? flatten(item, levels - 1, skipNulls) : [item];
    return skipNulls && (item === null || item === 'None' || item === 'null') ? [] : [defined(item)];
  });
}

function end(name: string, index: 0 | -1): Filter {
  return defineFilter({
    summary: `The ${name} item.`,
    run(value) {
      const item = iterate(value).at(index);
      return item === undefined ? new Undefined(`No ${name} item, sequence was empty.`) : item;
    },
  });
}

function extreme(name: string, sign: 1 | -1): Filter {
  return defineFilter({
    summary: `The ${name} item.`,
    parameters: ['case_sensitive?', 'attribute?'],
    run(value, [caseSensitive, attribute], evaluation) {
      const items = iterate(value);
      if (items.length === 0) return new Undefined('No aggregated item, sequence was empty.');
      const keyOf = folding(pathReader(evaluation, attribute), caseSensitive);
      return items.reduce((best, item) => (compare(keyOf(item), keyOf(best)) * sign > 0 ? item : best));
    },
  });
}

/** Adds as Python does, carrying along what rounding loses. */
function compensatedSum(numbers: readonly number[]): number {
  let [sum, lost] = [0, 0];
  for (const number of numbers) {
    const next = sum + number;
    lost += Math.abs(sum) >= Math.abs(number) ? sum - next + number : number - next + sum;
    sum = next;
  }
  return Number.isFinite(lost) ? sum + lost : sum;
}

/** Python's `sum()`. */
export function total(terms: readonly Value[], start: Value = 0): Value {
  if (Array.isArray(start) && terms.every((term) => Array.isArray(term))) return [start, ...terms].flat();
  const numbers = [start, ...terms];
  if (numbers.some((term) => term instanceof Float) && numbers.every((term) => numberOf(term) !== undefined)) {
    return new Float(compensatedSum(numbers.map(requireNumber)));
  }
  return terms.reduce((sum, term) => operate('+', sum, term), start);
}

function partCount(count: Value): number {
  if (toIndex(count) < 1) throw new PlayError('the count must be above 0');
  checkListLength(toIndex(count));
  return toIndex(count);
}

function filledTo(length: number, items: Value[], filler: Value): Value[] {
  while (filler !== null && items.length < length) items.push(filler);
  return items;
}

export const LIST_FILTERS = {
  first: end('first', 0),
  last: end('last', -1),
  min: extreme('smallest', -1),
  max: extreme('largest', 1),
  reverse: defineFilter({
    summary: 'A list or text backwards.',
    run: (value) => (typeof value === 'string' ? [...value].reverse().join('') : iterate(value).toReversed()),
  }),
  sort: defineFilter({
    summary: 'Sorts items, or sorts them by attributes separated by commas. Case is ignored unless you say otherwise.',
    parameters: ['reverse?', 'case_sensitive?', 'attribute?'],
    run(value, [reverse, caseSensitive, attribute], evaluation) {
      const paths = typeof attribute === 'string' ? attribute.split(',') : [attribute];
      const readers = paths.map((path) => folding(pathReader(evaluation, path), caseSensitive));
      // Keys are lists so that equal values need no order among them.
      return sortedBy(iterate(value), (item) => readers.map((read) => read(item)), isOn(reverse));
    },
  }),
  unique: defineFilter({
    summary: 'The items without repeats, in order. Case is ignored unless you say otherwise.',
    parameters: ['case_sensitive?', 'attribute?'],
    run(value, [caseSensitive, attribute], evaluation) {
      const items = iterate(value);
      // Ansible compares exactly once a list or dict is among the items.
      const mixed = (attribute ?? null) === null && items.some((item) => item instanceof Map || Array.isArray(item));
      return distinct(items, folding(pathReader(evaluation, attribute), mixed || caseSensitive));
    },
  }),
  sum: defineFilter({
    summary: 'Adds up the items, or one attribute of each.',
    parameters: ['attribute?', 'start?'],
    run(value, [attribute, start = 0], evaluation) {
      if (typeof start === 'string') throw wrongType(start, 'a number or a list to start from');
      const terms = iterate(value).map(pathReader(evaluation, attribute));
      return rearranged([start, ...terms], ([first, ...rest]) => total(rest, first!));
    },
  }),
  flatten: defineFilter({
    summary: 'Puts the items of nested lists into one, and drops nulls unless `skip_nulls` is false.',
    parameters: ['levels?', 'skip_nulls?'],
    run: (value, [levels = null, skipNulls = true]) =>
      flatten(iterate(value), levels === null ? Infinity : toIndex(levels), isOn(skipNulls)),
  }),
  groupby: defineFilter({
    summary: 'Sorted pairs of an attribute value (`grouper`) and the items that have it (`list`).',
    parameters: ['attribute', 'default?', 'case_sensitive?'],
    run(value, [attribute, fallback, caseSensitive], evaluation) {
      const read = pathReader(evaluation, attribute, fallback);
      const keyOf = folding(read, caseSensitive);
      const groups: Value[][] = [];
      for (const item of sortedBy(iterate(value), keyOf)) {
        const last = groups.at(-1);
        if (last && equals(keyOf(last[0]!), keyOf(item))) last.push(item);
        else groups.push([item]);
      }
      return groups.map((items) => new Group(read(items[0]!), items));
    },
  }),
  batch: defineFilter({
    summary: 'Cuts a list into lists of a given length.',
    parameters: ['linecount', 'fill_with?'],
    run(value, [count, filler = null]) {
      const [items, size] = [iterate(value), partCount(count)];
      return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
        filledTo(size, items.slice(index * size, (index + 1) * size), filler),
      );
    },
  }),
  slice: defineFilter({
    summary: 'Cuts a list into a given number of lists.',
    parameters: ['slices', 'fill_with?'],
    run(value, [count, filler = null]) {
      const [items, length] = [iterate(value), partCount(count)];
      const size = Math.floor(items.length / length);
      const start = (index: number): number => index * size + Math.min(index, items.length % length);
      return Array.from({ length }, (_, index) =>
        filledTo(size + 1, items.slice(start(index), start(index + 1)), filler),
      );
    },
  }),
  zip: defineFilter({
    summary: 'Pairs up the items of lists, as far as the shortest goes.',
    parameters: ['*others', 'strict?'],
    run(value, [others, strict]) {
      const lists = [value, ...others].map(iterate);
      const lengths = lists.map((list) => list.length);
      if (isOn(strict) && new Set(lengths).size > 1) throw new PlayError('the lists differ in length');
      return Array.from({ length: Math.min(...lengths) }, (_, index) => tuple(lists.map((list) => list[index]!)));
    },
  }),
  zip_longest: defineFilter({
    summary: 'Pairs up the items of lists, filling in for the shorter ones.',
    parameters: ['*others', 'fillvalue?'],
    run(value, [others, filler = null]) {
      const lists = [value, ...others].map(iterate);
      return Array.from({ length: Math.max(...lists.map((list) => list.length)) }, (_, index) =>
        tuple(lists.map((list) => (index < list.length ? list[index]! : filler))),
      );
    },
  }),
};
