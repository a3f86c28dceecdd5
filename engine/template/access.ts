import { DateTime } from '../values/dates.js';
import { Float, isDict, isInteger, Tuple, typeName, type Value } from '../values/model.js';
import { DICT_CHANGES, DICT_METHODS, LIST_CHANGES, LIST_METHODS, TUPLE_METHODS } from '../values/python-collections.js';
import { bindMethod, type Methods } from '../values/python-methods.js';
import { Callable, defined, NamedTuple, PythonObject, Undefined } from '../values/python-objects.js';
import { STRING_METHODS } from '../values/python-strings.js';
import { keyIn, lengthOf, toRepr } from '../values/python.js';
import { didYouMean } from '../values/suggest.js';
import { Bytes, encodeMethod } from './bytes.js';
import { dateAttribute } from './date-methods.js';
import { JAVASCRIPT_LIST_CHANGES, JAVASCRIPT_LIST_METHODS, JAVASCRIPT_STRING_METHODS } from './nunjucks-methods.js';
import { numberAttribute } from './number-methods.js';
import { Missing } from './places.js';

export function isChangingMethod(name: string): boolean {
  return [LIST_CHANGES, DICT_CHANGES, JAVASCRIPT_LIST_CHANGES].some((methods) => Object.hasOwn(methods, name));
}

/** Called before a method changes a list or dict. */
export interface Guard {
  beforeChange(): void;
}

function changing<Self>(methods: Methods<Self>, self: Self, name: string, guard: Guard): Callable | undefined {
  const bound = bindMethod(methods, self, name);
  if (!bound) return undefined;
  return new Callable(name, (args, keywords) => {
    guard.beforeChange();
    return bound.call(args, keywords);
  });
}

/** An attribute that Python gives the value. Only fixed tables are consulted, never a JavaScript property. */
function ownAttribute(value: Value, name: string, guard: Guard): Value | undefined {
  if (isDict(value)) return bindMethod(DICT_METHODS, value, name) ?? changing(DICT_CHANGES, value, name, guard);
  if (typeof value === 'string')
    return name === 'encode' ? encodeMethod(value) : bindMethod(STRING_METHODS, value, name);
  if (value instanceof NamedTuple) return value.field(name) ?? bindMethod(TUPLE_METHODS, value, name);
  if (value instanceof Tuple) return bindMethod(TUPLE_METHODS, value, name);
  if (Array.isArray(value)) {
    return bindMethod(LIST_METHODS, value, name) ?? changing(LIST_CHANGES, value, name, guard);
  }
  if (isInteger(value) || value instanceof Float || typeof value === 'boolean') return numberAttribute(value, name);
  if (value instanceof DateTime) return dateAttribute(value, name);
  return value instanceof PythonObject ? value.attribute?.(name) : undefined;
}

/** What Nunjucks would find. */
function nunjucksAttribute(value: Value, name: string, guard: Guard): Value | undefined {
  if (typeof value !== 'string' && !Array.isArray(value)) return undefined;
  if (name === 'length') return lengthOf(value);
  if (typeof value === 'string') return bindMethod(JAVASCRIPT_STRING_METHODS, value, name);
  return bindMethod(JAVASCRIPT_LIST_METHODS, value, name) ?? changing(JAVASCRIPT_LIST_CHANGES, value, name, guard);
}

function entry(value: Value, key: Value): Value | undefined {
  if (isDict(value)) {
    const isHashable = !isDict(key) && (!Array.isArray(key) || key instanceof Tuple);
    return isHashable ? value.get(keyIn(value, key)) : undefined;
  }
  if (typeof key !== 'number' && typeof key !== 'boolean') return undefined;
  if (Array.isArray(value)) return value.at(Number(key));
  if (value instanceof Bytes) return value.bytes.at(Number(key));
  if (typeof value !== 'string') return undefined;
  return (lengthOf(value) === value.length ? value : [...value]).at(Number(key));
}

function missing(value: Value, key: Value): Undefined {
  return new Missing(`object of type '${typeName(value)}' has no attribute ${toRepr(key)}`, () => {
    if (typeof key !== 'string') return undefined;
    if (isDict(value))
      return didYouMean(
        key,
        [...value.keys()].filter((name) => typeof name === 'string'),
      );
    return typeof value === 'string' ? didYouMean(key, Object.keys(STRING_METHODS)) : undefined;
  });
}

/** `value.name` */
export function attributeOf(value: Value, name: string, guard: Guard): Value {
  if (value instanceof Undefined) return value;
  let found = ownAttribute(value, name, guard);
  if (found === undefined) found = isDict(value) ? value.get(name) : nunjucksAttribute(value, name, guard);
  return found === undefined ? missing(value, name) : found;
}

/** `value[key]` */
export function itemOf(value: Value, key: Value, guard: Guard): Value {
  if (value instanceof Undefined) return value;
  let found = entry(value, defined(key));
  if (found === undefined && typeof key === 'string') found = ownAttribute(value, key, guard);
  return found === undefined ? missing(value, key) : found;
}
