import { PlayError } from '../../values/errors.js';
import { type Dict, isDict, Tuple, typeName, type Value } from '../../values/model.js';
import { checkListLength } from '../../values/python-limits.js';
import { defined } from '../../values/python-objects.js';
import { requireText } from '../../values/python-strings.js';
import { isTruthy, iterate } from '../../values/python.js';
import type { Family, Lookup } from '../library.js';
import { flag } from './options.js';

function flattenOnce(terms: readonly Value[]): Value[] {
  return terms.flatMap((term) => defined(term));
}

function listsOf(terms: readonly Value[]): (readonly Value[])[] {
  if (terms.length === 0) throw new PlayError('it needs at least one list');
  return terms.map(iterate);
}

function combinations(terms: readonly Value[]): Value[][] {
  const lists = listsOf(terms);
  checkListLength(lists.reduce((count, list) => count * list.length, 1));
  const extend = (rows: Value[][], list: readonly Value[]): Value[][] =>
    rows.flatMap((row) => list.map((item) => [...row, item]));
  return lists.reduce(extend, [[]]).map(flattenOnce);
}

/** As in Ansible, the text `None` or `null` ends the list that it is in. */
function flattened(terms: readonly Value[]): Value[] {
  const end = terms.findIndex((term) => term === 'None' || term === 'null');
  return terms
    .slice(0, end < 0 ? undefined : end)
    .flatMap((term) => (Array.isArray(term) && !(term instanceof Tuple) ? flattened(term) : [defined(term)]));
}

function together(terms: readonly Value[]): Value[] {
  const lists = listsOf(terms);
  const length = Math.max(...lists.map((list) => list.length));
  return Array.from({ length }, (_, index) => flattenOnce(lists.map((list) => list[index] ?? null)));
}

function asDict(value: Value): Dict {
  if (isDict(value)) return value;
  throw new PlayError(`it expects a dictionary, but got ${typeName(defined(value))}`);
}

function entries(term: Value): Value[] {
  return Array.from(asDict(term), ([key, value]) => new Map<Value, Value>().set('key', key).set('value', value));
}

/** Takes the value at a path out of a dict, which is left unchanged. */
function detach(dict: Dict, [key = '', ...deeper]: string[]): { rest: Dict; taken: Value } | undefined {
  const value = dict.get(key);
  if (value === undefined) return undefined;
  const rest = new Map(dict);
  if (deeper.length === 0) return rest.delete(key) ? { rest, taken: value } : undefined;
  const inner = isDict(defined(value)) ? detach(asDict(value), deeper) : undefined;
  return inner && { rest: rest.set(key, inner.rest), taken: inner.taken };
}

function isSkipped(dict: Dict): boolean {
  return isTruthy(dict.get('skipped') ?? false);
}

function subelements(terms: readonly Value[]): Value[] {
  const [parents, path, flags = new Map<Value, Value>()] = terms;
  if (parents === undefined || path === undefined || terms.length > 3 || typeof parents === 'string') {
    throw new PlayError('it expects a list or dict, the key of a list in each item, and optionally a dict of flags');
  }
  if (isDict(parents) && isSkipped(parents)) return [];
  const skipsMissing = flag(asDict(flags), 'skip_missing', false);
  const items = (isDict(parents) ? [...parents.values()] : iterate(parents)).map(asDict);
  return items.flatMap((item) => {
    const found = isSkipped(item) ? undefined : detach(item, requireText(path).split('.'));
    if (!found && (skipsMissing || isSkipped(item))) return [];
    if (!found) throw new PlayError(`could not find '${requireText(path)}' key in iterated item`);
    if (!Array.isArray(defined(found.taken))) {
      throw new PlayError(`the key '${requireText(path)}' should point to a list, got ${typeName(found.taken)}`);
    }
    return iterate(found.taken).map((child) => [found.rest, child]);
  });
}

/** These pass entries on unread, so one that is undefined matters only if it is used. */
function reshaping(summary: string, run: Lookup['run']): Lookup {
  return { summary, acceptsUndefined: true, run };
}

export const LIST_LOOKUPS: Family<Lookup> = {
  dict: reshaping('The entries of dicts, each as `key` and `value`.', (terms) => terms.flatMap(entries)),
  indexed_items: reshaping('Each item with its index.', (terms) =>
    flattenOnce(terms).map((item, index) => [index, item]),
  ),
  items: reshaping('The terms, with lists flattened by one level.', flattenOnce),
  list: reshaping('The terms as they are.', (terms) => terms.map(defined)),
  nested: reshaping('Every combination of one item from each list.', (terms) => combinations(terms).map(flattenOnce)),
  random_choice: reshaping('One of the terms, by chance.', (terms, _, evaluation) =>
    terms.length > 0 ? [terms[Math.floor(evaluation.once(Math.random) * terms.length)]!] : [],
  ),
  subelements: reshaping('Each item paired with each entry of a list inside it.', subelements),
  together: reshaping('The items of several lists side by side, padded with `None`.', together),
  'community.general.cartesian': reshaping('Every combination of one item from each list.', combinations),
  'community.general.flattened': reshaping('The terms, with lists flattened fully.', flattened),
};
