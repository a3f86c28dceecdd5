import { isProxy } from 'node:util/types';
import { PlayError } from '../values/errors.js';
import {
  type Dict,
  isCollection,
  isDict,
  LazyDict,
  OMIT,
  Special,
  TemplateText,
  Tuple,
  type Value,
  Vaulted,
} from '../values/model.js';
import { checkListLength } from '../values/python-limits.js';
import { BLANK, Callable, PythonObject, Undefined } from '../values/python-objects.js';
import { copyOf } from './copies.js';
import { unmarked } from './markup.js';
import { type Opener, viewOf, WORTH_REMEMBERING } from './views.js';

/** An object that lives only within a template, such as `loop` or a namespace. */
export abstract class TemplateObject extends PythonObject {}

/** For variables and arguments only: a list that a template made may still change. */
const plainness = new WeakMap<object, boolean>();
let visits = 0;

function isTransient(value: Value): boolean {
  return value instanceof Undefined || value instanceof Callable || value instanceof TemplateObject;
}

/** Whether there is nothing in a value to evaluate or drop. */
export function isPlain(value: Value): boolean {
  visits++;
  if (typeof value !== 'object' || value === null) return true;
  if (value instanceof Special) return value !== OMIT && !isTransient(value);
  if (value instanceof TemplateText || value instanceof Vaulted || value instanceof LazyDict) return false;
  if (!Array.isArray(value) && !isDict(value)) return true;
  let answer = plainness.get(value);
  if (answer === undefined) {
    const before = visits;
    answer = Array.isArray(value) ? !(value instanceof Tuple) && value.every(isPlain) : hasPlainEntries(value);
    if (visits - before > WORTH_REMEMBERING) plainness.set(value, answer);
  }
  return answer;
}

function hasPlainEntries(dict: Dict): boolean {
  for (const [key, item] of dict) if (key instanceof TemplateText || !isPlain(item)) return false;
  return true;
}

/** A written value as a template sees it: each entry of a list or dict is evaluated when it is first read. */
export function open(value: Value, opener: Opener): Value {
  return unmarked(openMarked(value, opener));
}

/** The same, but a template that gives `Markup` keeps the mark. */
export function openMarked(value: Value, opener: Opener): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (opener.copies) return copyOf(value, { opener });
  if (value instanceof TemplateText || value instanceof Vaulted) return opener.reveal(value);
  if (value instanceof LazyDict || isPlain(value) || !isCollection(value)) return value;
  return viewOf(value, (item) => open(item, opener)).value;
}

/** What to do with an undefined value, a function or another object that cannot leave a template. */
export type Leftover = (value: Special) => Value;

export function refuseLeftover(value: Special): never {
  if (value instanceof Undefined) value.raise();
  const hint =
    value instanceof Callable
      ? `Call it as ${value.name}(), or write ['${value.name}'] for a key of that name.`
      : undefined;
  throw new PlayError(`Type '${value.typeName}' is unsupported for variable storage`, { hint });
}

/** An opened value in concrete form: all of it evaluated, `omit` dropped and tuples turned into lists. */
export function settle(root: Value, leftover: Leftover = refuseLeftover): Value {
  let count = 0;
  const visit = (value: Value): Value => {
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof Special) return value === BLANK ? '' : isTransient(value) ? leftover(value) : unmarked(value);
    if ((!Array.isArray(value) && !isDict(value)) || plainness.get(value)) return value;
    checkListLength((count += Array.isArray(value) ? value.length : value.size));
    return Array.isArray(value) ? settledList(value, visit) : settledDict(value, visit);
  };
  return visit(root);
}

/** What needs no change is not copied, so a list that a loop grows shares its items with its earlier selves. */
function settledList(list: Value[], visit: (item: Value) => Value): Value[] {
  const items = list.map(visit);
  const isSame =
    list.constructor === Array && !isProxy(list) && items.every((item, at) => item === list[at] && item !== OMIT);
  return isSame ? list : items.filter((item) => item !== OMIT);
}

function settledDict(dict: Dict, visit: (item: Value) => Value): Dict {
  let copy: Dict | undefined = dict instanceof LazyDict ? new Map() : undefined;
  for (const [key, item] of dict) {
    const settled = visit(item);
    if (!copy && settled === item && item !== OMIT) continue;
    copy ??= new Map(dict);
    if (item === OMIT) copy.delete(key);
    else copy.set(key, settled);
  }
  return copy ?? dict;
}
