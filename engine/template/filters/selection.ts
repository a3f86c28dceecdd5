import { PlayError } from '../../values/errors.js';
import { isDict, type Value } from '../../values/model.js';
import { Callable, type Keywords, Undefined } from '../../values/python-objects.js';
import { isTruthy, iterate, toText } from '../../values/python.js';
import { defineFilter, type Evaluation, type Filter } from '../library.js';
import { pathReader, refuseOthers } from './support.js';

/** None and false count as empty. */
function itemsOf(value: Value): readonly Value[] {
  return isTruthy(value) ? iterate(value) : [];
}

function predicate(evaluation: Evaluation, [test, ...args]: Value[], keywords: Keywords): (item: Value) => boolean {
  return test === undefined ? isTruthy : (item) => evaluation.callTest(toText(test), item, args, keywords);
}

function byItem(keep: boolean): Filter {
  return defineFilter({
    summary: `The items that ${keep ? 'pass' : 'fail'} a test, or are ${keep}.`,
    parameters: ['*test', '**kwargs'],
    run(value, [test, keywords], evaluation) {
      const passes = predicate(evaluation, test, keywords);
      return itemsOf(value).filter((item) => passes(item) === keep);
    },
  });
}

function byAttribute(keep: boolean): Filter {
  return defineFilter({
    summary: `The items with an attribute that ${keep ? 'passes' : 'fails'} a test, or is ${keep}.`,
    parameters: ['attribute', '*test', '**kwargs'],
    run(value, [attribute, test, keywords], evaluation) {
      const [read, passes] = [pathReader(evaluation, attribute), predicate(evaluation, test, keywords)];
      return itemsOf(value).filter((item) => passes(read(item)) === keep);
    },
  });
}

export const SELECTION_FILTERS = {
  select: byItem(true),
  reject: byItem(false),
  selectattr: byAttribute(true),
  rejectattr: byAttribute(false),
  map: defineFilter({
    summary: 'Applies a filter to each item, or takes an `attribute` of each, with an optional `default`.',
    parameters: ['*filter', '**kwargs'],
    // The filter that is applied decides what an undefined argument means.
    acceptsUndefined: true,
    run(value, [[filter, ...args], keywords], evaluation) {
      const items = itemsOf(value);
      if (filter !== undefined) return items.map((item) => evaluation.callFilter(toText(filter), item, args, keywords));
      if (!keywords.has('attribute')) throw new PlayError('map needs the name of a filter, or attribute=');
      refuseOthers(keywords, ['attribute', 'default']);
      return items.map(pathReader(evaluation, keywords.get('attribute'), keywords.get('default')));
    },
  }),
  extract: defineFilter({
    summary: 'Looks this key up in a container, and then any further keys.',
    parameters: ['container', 'morekeys?'],
    run(key, [container, more = null], evaluation) {
      const keys = [key, ...(Array.isArray(more) ? more : more === null ? [] : [more])];
      return keys.reduce((value, step) => evaluation.item(value, step), container);
    },
  }),
  attr: defineFilter({
    summary: 'An attribute or method by name, never a key.',
    parameters: ['name'],
    run(value, [name], evaluation) {
      const found = evaluation.attribute(value, toText(name));
      if (!isDict(value) || found instanceof Callable) return found;
      return new Undefined(`object of type 'dict' has no attribute '${toText(name)}'`);
    },
  }),
};
