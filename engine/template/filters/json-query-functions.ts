import { PlayError } from '../../values/errors.js';
import { dumpJson } from '../../values/json.js';
import { type Dict, Float, isDict, isInteger, Tuple, type Value } from '../../values/model.js';
import { defined } from '../../values/python-objects.js';
import { applySign, operate } from '../../values/python-operators.js';
import { compare, contains, integer, lengthOf } from '../../values/python.js';
import { didYouMean } from '../../values/suggest.js';
import { total } from './lists.js';
import { floatOf, parseInteger } from './numbers.js';
import { type KeyOf, requireNumber, sortedBy } from './support.js';

/** A value, or what `&expression` gives. */
type Argument = Value | KeyOf;

/** As in Ansible, a tuple is no array. */
export function isArray(value: Argument): value is Value[] {
  return Array.isArray(value) && !(value instanceof Tuple);
}

/** JMESPath's name for a type. */
export function kindOf(value: Argument): string {
  if (typeof value === 'function') return 'expref';
  if (defined(value) === null) return 'null';
  if (isInteger(value) || value instanceof Float) return 'number';
  if (typeof value === 'string' || typeof value === 'boolean') return typeof value;
  return isArray(value) ? 'array' : isDict(value) ? 'object' : 'unknown';
}

function fits(value: Argument, kind: string): boolean {
  if (kind.endsWith('[]')) return isArray(value) && value.every((item) => kindOf(item) === kind.slice(0, -2));
  return kind === 'any' ? typeof value !== 'function' : kindOf(value) === kind;
}

function inOrder(items: Value[], keyOf: KeyOf): Value[] {
  const keys = items.map(keyOf);
  if (!fits(keys, 'number[]') && !fits(keys, 'string[]')) throw new PlayError('keys must be all numbers or all text');
  return sortedBy(items, keyOf);
}

/** The first of the largest. */
function largest(items: Value[], keyOf: KeyOf = (item) => item): Value {
  const sorted = inOrder(items, keyOf);
  return sorted.find((item) => compare(keyOf(item), keyOf(sorted.at(-1)!)) === 0) ?? null;
}

function toNumber(value: Value): Value {
  if (typeof value !== 'string') return kindOf(value) === 'number' ? value : null;
  const float = floatOf(value);
  return parseInteger(value) ?? (float === undefined ? null : new Float(float));
}

function rounding(round: (number: number) => number): (number: Value) => Value {
  return (number) => (number instanceof Float ? integer(BigInt(round(number.value))) : number);
}

/** Each function's parameters, as kinds with `|` between choices and `...` after one that repeats, and its work. */
const FUNCTIONS: Readonly<Record<string, [parameters: string, run: (...args: never[]) => Value]>> = {
  abs: ['number', (number: Value) => applySign(requireNumber(number) < 0 ? '-' : '+', number)],
  avg: ['number[]', (items: Value[]) => (items.length > 0 ? operate('/', total(items), items.length) : null)],
  ceil: ['number', rounding(Math.ceil)],
  contains: ['array|string any', contains],
  ends_with: ['string string', (text: string, end: string) => text.endsWith(end)],
  floor: ['number', rounding(Math.floor)],
  join: ['string string[]', (glue: string, items: string[]) => items.join(glue)],
  keys: ['object', (dict: Dict) => [...dict.keys()]],
  length: ['string|array|object', lengthOf],
  map: ['expref array', (change: KeyOf, items: Value[]) => items.map(change)],
  max: ['number[]|string[]', largest],
  max_by: ['array expref', largest],
  merge: ['object...', (...dicts: Dict[]) => new Map(dicts.flatMap((dict) => [...dict]))],
  min: ['number[]|string[]', (items: Value[]) => inOrder(items, (item) => item)[0] ?? null],
  min_by: ['array expref', (items: Value[], keyOf: KeyOf) => inOrder(items, keyOf)[0] ?? null],
  not_null: ['any...', (...values: Value[]) => values.find((value) => value !== null) ?? null],
  reverse: [
    'array|string',
    (all: Value[] | string) => (typeof all === 'string' ? [...all].reverse().join('') : all.toReversed()),
  ],
  sort: ['number[]|string[]', (items: Value[]) => inOrder(items, (item) => item)],
  sort_by: ['array expref', inOrder],
  starts_with: ['string string', (text: string, start: string) => text.startsWith(start)],
  sum: ['number[]', total],
  to_array: ['any', (value: Value) => (isArray(value) ? value : [value])],
  to_number: ['any', toNumber],
  to_string: [
    'any',
    (value: Value) => (typeof value === 'string' ? value : dumpJson(value, { separators: [',', ':'] })),
  ],
  type: ['any', kindOf],
  values: ['object', (dict: Dict) => [...dict.values()]],
};

export function callQueryFunction(name: string, args: Argument[]): Value {
  if (!Object.hasOwn(FUNCTIONS, name)) {
    throw new PlayError(`the query calls the unknown function ${name}()`, {
      hint: didYouMean(name, Object.keys(FUNCTIONS)),
    });
  }
  const [parameters, run] = FUNCTIONS[name]!;
  const kinds =
    parameters.endsWith('...') && args.length > 0 ? args.map(() => parameters.slice(0, -3)) : parameters.split(' ');
  const fit = (kind: string, index: number): boolean => kind.split('|').some((choice) => fits(args[index]!, choice));
  if (kinds.length === args.length && kinds.every(fit)) return run(...(args as never[]));
  throw new PlayError(
    `${name}() takes (${parameters.replaceAll(' ', ', ')}), but got (${args.map(kindOf).join(', ')})`,
  );
}
