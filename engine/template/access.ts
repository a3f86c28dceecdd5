import { PlayError } from '../values/errors.js';
import { Float, isDict, isInteger, Tuple, typeName, type Value } from '../values/model.js';
import { DICT_CHANGES, DICT_METHODS, LIST_CHANGES, LIST_METHODS, TUPLE_METHODS } from '../values/python-collections.js';
import { bindMethod, type Methods } from '../values/python-methods.js';
import { Callable, callable, defined, PythonObject, Undefined } from '../values/python-objects.js';
import { STRING_METHODS } from '../values/python-strings.js';
import { keyIn, lengthOf, toRepr } from '../values/python.js';
import { didYouMean } from '../values/suggest.js';
import { encodeMethod } from './bytes.js';
import { Group } from './filters/group.js';
import { JAVASCRIPT_LIST_CHANGES, JAVASCRIPT_LIST_METHODS, JAVASCRIPT_STRING_METHODS } from './nunjucks-methods.js';
import { Missing } from './places.js';

export function isChangingMethod(name: string): boolean {
  return [LIST_CHANGES, DICT_CHANGES, JAVASCRIPT_LIST_CHANGES].some((methods) => Object.hasOwn(methods, name));
}

/** Only a template that names such a method works on copies, so one that computes the name may not call it. */
function changing<Self>(methods: Methods<Self>, self: Self, name: string, mayChange: boolean): Callable | undefined {
  const bound = bindMethod(methods, self, name);
  if (!bound || mayChange) return bound;
  return new Callable(name, () => {
    throw new PlayError(`The method '${name}' must be called by name`, { hint: `Write .${name}(...).` });
  });
}

function numberAttribute(number: number | bigint | Float, name: string): Value | undefined {
  if (name === 'real') return number;
  if (name === 'is_integer') return callable(name, [], () => !(number instanceof Float) || number.value % 1 === 0);
  if (name !== 'bit_length' || number instanceof Float) return undefined;
  return callable(name, [], () => number.toString(2).replace(/^[-0]/, '').length);
}

/** An attribute that Python gives the value. Only fixed tables are consulted, never a JavaScript property. */
function ownAttribute(value: Value, name: string, mayChange: boolean): Value | undefined {
  if (isDict(value)) return bindMethod(DICT_METHODS, value, name) ?? changing(DICT_CHANGES, value, name, mayChange);
  if (typeof value === 'string')
    return name === 'encode' ? encodeMethod(value) : bindMethod(STRING_METHODS, value, name);
  if (value instanceof Group) return value.half(name);
  if (value instanceof Tuple) return bindMethod(TUPLE_METHODS, value, name);
  if (Array.isArray(value)) {
    return bindMethod(LIST_METHODS, value, name) ?? changing(LIST_CHANGES, value, name, mayChange);
  }
  if (isInteger(value) || value instanceof Float) return numberAttribute(value, name);
  return value instanceof PythonObject ? value.attribute?.(name) : undefined;
}

/** What Nunjucks would find. */
function nunjucksAttribute(value: Value, name: string, mayChange: boolean): Value | undefined {
  if (typeof value !== 'string' && !Array.isArray(value)) return undefined;
  if (name === 'length') return lengthOf(value);
  if (typeof value === 'string') return bindMethod(JAVASCRIPT_STRING_METHODS, value, name);
  return bindMethod(JAVASCRIPT_LIST_METHODS, value, name) ?? changing(JAVASCRIPT_LIST_CHANGES, value, name, mayChange);
}

function entry(value: Value, key: Value): Value | undefined {
  if (isDict(value)) {
    const isHashable = !isDict(key) && (!Array.isArray(key) || key instanceof Tuple);
    return isHashable ? value.get(keyIn(value, key)) : undefined;
  }
  if (typeof key !== 'number' && typeof key !== 'boolean') return undefined;
  if (Array.isArray(value)) return value.at(Number(key));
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
export function attributeOf(value: Value, name: string, mayChange: boolean): Value {
  if (value instanceof Undefined) return value;
  let found = ownAttribute(value, name, mayChange);
  if (found === undefined) found = isDict(value) ? value.get(name) : nunjucksAttribute(value, name, mayChange);
  return found === undefined ? missing(value, name) : found;
}

/** `value[key]` */
export function itemOf(value: Value, key: Value, mayChange: boolean): Value {
  if (value instanceof Undefined) return value;
  let found = entry(value, defined(key));
  if (found === undefined && typeof key === 'string') found = ownAttribute(value, key, mayChange);
  return found === undefined ? missing(value, key) : found;
}
