import { PlayError } from './errors.js';
import { type Dict, isDict, tuple, type Value } from './model.js';
import { checkListLength } from './python-limits.js';
import { method, type Methods } from './python-methods.js';
import { Callable, defined, type Keywords, NO_KEYWORDS } from './python-objects.js';
import { toIndex } from './python-operators.js';
import { compare, equals, isTruthy, iterate, keyIn, toRepr } from './python.js';

function indexIn(list: Value[], item: Value, start: Value = 0, stop: Value = list.length): number {
  const absolute = (index: Value): number => (toIndex(index) < 0 ? toIndex(index) + list.length : toIndex(index));
  const [from, to] = [absolute(start), absolute(stop)];
  const found = list.findIndex((candidate, at) => at >= from && at < to && equals(candidate, item));
  if (found < 0) throw new PlayError(`${toRepr(item)} is not in list`);
  return found;
}

/** A method that changes its list or dict, and gives `None` as in Python. */
function none(_change: unknown): null {
  return null;
}

function insert(list: Value[], index: number, items: readonly Value[]): null {
  checkListLength(list.length + items.length);
  const tail = list.splice(index);
  for (const item of [...items, ...tail]) list.push(item);
  return null;
}

function sort(list: Value[], key: Value, isReversed: boolean): null {
  if (key !== null && !(key instanceof Callable)) throw new PlayError('The key to sort by is not callable');
  const keyOf = (item: Value): Value => (key ? key.call([item], NO_KEYWORDS) : item);
  return none(list.sort((a, b) => compare(keyOf(a), keyOf(b)) * (isReversed ? -1 : 1)));
}

export const TUPLE_METHODS: Methods<Value[]> = {
  count: method(['value'], (list, [item]) => list.filter((candidate) => equals(candidate, item)).length),
  index: method(['value', 'start?', 'stop?'], (list, [item, start, stop]) => indexIn(list, item, start, stop)),
};

/** The methods that change their list. */
export const LIST_CHANGES: Methods<Value[]> = {
  append: method(['object'], (list, [item]) => insert(list, list.length, [item])),
  clear: method([], (list) => none(list.splice(0))),
  extend: method(['iterable'], (list, [items]) => insert(list, list.length, iterate(items).map(defined))),
  insert: method(['index', 'object'], (list, [index, item]) => insert(list, toIndex(index), [item])),
  pop: method(['index?'], (list, [index = -1]) => {
    if (list.at(toIndex(index)) === undefined) throw new PlayError('pop index out of range');
    return list.splice(toIndex(index), 1)[0]!;
  }),
  remove: method(['value'], (list, [item]) => none(list.splice(indexIn(list, item), 1))),
  reverse: method([], (list) => none(list.reverse())),
  sort: method(['key?', 'reverse?'], (list, [key = null, reverse = false]) => sort(list, key, isTruthy(reverse))),
};

export const LIST_METHODS: Methods<Value[]> = { ...TUPLE_METHODS, copy: method([], (list) => [...list]) };

export function setEntry(dict: Dict, key: Value, value: Value): void {
  dict.set(keyIn(dict, key), value);
}

/** Python's `dict.update(source, **keywords)`, where the source is a mapping or a list of pairs. */
export function updateDict(dict: Dict, source: Value = [], keywords: Keywords = NO_KEYWORDS): Dict {
  for (const pair of isDict(source) ? [...source] : iterate(source).map(iterate)) {
    if (pair.length !== 2)
      throw new PlayError(`A dict entry needs 2 items, but ${toRepr([...pair])} has ${pair.length}`);
    setEntry(dict, pair[0]!, pair[1]!);
  }
  for (const [key, value] of keywords) dict.set(key, value);
  return dict;
}

function entryOr<T>(dict: Dict, key: Value, otherwise: T): Value | T {
  const value = dict.get(keyIn(dict, key));
  return value === undefined ? otherwise : value;
}

function takeEntry(dict: Dict, key: Value, otherwise?: Value): Value {
  const value = entryOr(dict, key, otherwise);
  if (value === undefined) throw new PlayError(`The dict has no key ${toRepr(key)}`);
  dict.delete(keyIn(dict, key));
  return value;
}

export const DICT_METHODS: Methods<Dict> = {
  copy: method([], (dict) => new Map(dict)),
  fromkeys: method(['iterable', 'value?'], (_, [keys, value = null]) =>
    updateDict(
      new Map(),
      iterate(keys).map((key) => [key, value]),
    ),
  ),
  get: method(['key', 'default?'], (dict, [key, otherwise = null]) => entryOr(dict, key, otherwise)),
  items: method([], (dict) => Array.from(dict, tuple)),
  keys: method([], (dict) => [...dict.keys()]),
  values: method([], (dict) => [...dict.values()]),
};

/** The methods that change their dict. */
export const DICT_CHANGES: Methods<Dict> = {
  clear: method([], (dict) => none(dict.clear())),
  pop: method(['key', 'default?'], (dict, [key, otherwise]) => takeEntry(dict, key, otherwise)),
  popitem: method([], (dict) => {
    const key = [...dict.keys()].at(-1);
    if (key === undefined) throw new PlayError('popitem(): dictionary is empty');
    return tuple([key, takeEntry(dict, key)]);
  }),
  setdefault: method(['key', 'default?'], (dict, [key, otherwise = null]) => {
    const value = entryOr(dict, key, otherwise);
    setEntry(dict, key, value);
    return value;
  }),
  update: method(['other?', '**keywords'], (dict, [other, keywords]) => {
    // As in Ansible, one undefined entry stops the whole update.
    if (isDict(other)) for (const item of other.values()) defined(item);
    return none(updateDict(dict, other, keywords));
  }),
};
