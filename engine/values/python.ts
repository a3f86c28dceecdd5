import { PlayError } from './errors.js';
import { type Dict, Float, isDict, Special, TemplateText, Tuple, typeName, type Value, Vaulted } from './model.js';
import { BLANK, defined, PythonObject } from './python-objects.js';

/** The text that a value stands for: Python's `str()`, but bytes are decoded. */
export function toText(value: Value): string {
  if (typeof value === 'string') return value;
  if (value instanceof Special) return value.toText();
  if (value instanceof TemplateText) return value.text;
  return value instanceof Vaulted ? value.ciphertext : toRepr(value);
}

/** Python's `str()`. */
export function toStr(value: Value): string {
  return value instanceof PythonObject && value.toStr ? value.toStr() : toText(value);
}

/** Python's `repr()`. */
export function toRepr(value: Value): string {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'string') return quote(value);
  if (typeof value !== 'object') return String(value);
  if (value instanceof Float) return floatText(value.value);
  if (value instanceof Tuple) return `(${value.map(toRepr).join(', ')}${value.length === 1 ? ',' : ''})`;
  if (Array.isArray(value)) return `[${value.map(toRepr).join(', ')}]`;
  if (isDict(value)) return `{${[...value].map(([key, item]) => `${toRepr(key)}: ${toRepr(item)}`).join(', ')}}`;
  return value instanceof Special ? value.toRepr() : quote(toText(value));
}

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t', ' ': ' ' };

/** `\xNN`, `\uNNNN` or `\UNNNNNNNN` */
export function escapeCharacter(character: string): string {
  const code = character.codePointAt(0)!;
  const [letter, width] = code < 0x100 ? ['x', 2] : code < 0x10000 ? ['u', 4] : ['U', 8];
  return `\\${letter}${code.toString(16).padStart(width, '0')}`;
}

function quote(text: string): string {
  const escaped = text.replace(/[\\\p{C}\p{Z}]/gu, (character) => ESCAPES[character] ?? escapeCharacter(character));
  return text.includes("'") && !text.includes('"') ? `"${escaped}"` : `'${escaped.replaceAll("'", "\\'")}'`;
}

/** A float as Python prints it: `3.0`, `1e+16`, `1e-05`, `inf`. */
export function floatText(number: number): string {
  if (!Number.isFinite(number)) return Number.isNaN(number) ? 'nan' : number > 0 ? 'inf' : '-inf';
  if (number === 0) return Object.is(number, -0) ? '-0.0' : '0.0';
  const size = Math.abs(number);
  if (size >= 1e16 || size < 1e-4) return number.toExponential().replace(/(?<=e[+-])\d$/, '0$&');
  return Number.isInteger(number) ? `${number}.0` : String(number);
}

/** Python's `bool()`. */
export function isTruthy(value: Value): boolean {
  if (typeof value !== 'object' || value === null) return Boolean(value);
  if (Array.isArray(value)) return value.length > 0;
  if (isDict(value)) return !value.keys().next().done;
  if (value instanceof Float) return value.value !== 0;
  return value instanceof PythonObject ? (value.isTruthy?.() ?? true) : defined(value) !== BLANK;
}

/** The number that a bool, int or float stands for. */
export function numberOf(value: Value | undefined): number | bigint | undefined {
  if (typeof value === 'number' || typeof value === 'bigint') return value;
  if (typeof value === 'boolean') return Number(value);
  return value instanceof Float ? value.value : undefined;
}

/** An integer in the model's form: a `number` while that is exact. */
export function integer(value: bigint): number | bigint {
  const small = Number(value);
  return Number.isSafeInteger(small) ? small : value;
}

/** Python's `==`. */
export function equals(a: Value, b: Value): boolean {
  defined(a);
  defined(b);
  if (typeof a === 'string' || typeof b === 'string') return a === b;
  const [x, y] = [numberOf(a), numberOf(b)];
  if (x !== undefined && y !== undefined) return compare(a, b) === 0;
  if (a === b) return true;
  if (Array.isArray(a)) {
    return areSameKind(a, b) && a.length === b.length && a.every((item, index) => equals(item, b[index]!));
  }
  if (isDict(a)) return isDict(b) && areEqualDicts(a, b);
  if (a instanceof TemplateText) return b instanceof TemplateText && a.text === b.text;
  return compareObjects(a, b) === 0;
}

function areSameKind(a: Value[], b: Value): b is Value[] {
  return Array.isArray(b) && a instanceof Tuple === b instanceof Tuple;
}

function areEqualDicts(a: Dict, b: Dict): boolean {
  if (a.size !== b.size) return false;
  for (const [key, item] of a) {
    const other = b.get(keyIn(b, key));
    if (other === undefined || !equals(item, other)) return false;
  }
  return true;
}

/** Only this many keys are searched for a float, so that filling a dict with integers takes linear time. */
const KEYS_SEARCHED = 100;

function floatKey(dict: Dict, key: number): Value {
  let left = KEYS_SEARCHED;
  for (const candidate of dict.keys()) {
    if (candidate instanceof Float && candidate.value === key) return candidate;
    if (--left === 0) break;
  }
  return key;
}

/** The form in which a dict holds a key, as Python finds it: floats, tuples and dates by value, and `true` as `1`. */
export function keyIn(dict: Dict, key: Value): Value {
  if (typeof key === 'string' || key === null || dict.has(key)) return key;
  if (typeof key === 'number') return (key === 0 || key === 1) && dict.has(key === 1) ? key === 1 : floatKey(dict, key);
  if (isDict(key) || (Array.isArray(key) && !(key instanceof Tuple))) {
    throw new PlayError(`unhashable type: '${typeName(key)}'`);
  }
  defined(key);
  for (const candidate of dict.keys()) if (equals(candidate, key)) return candidate;
  return key;
}

function compareObjects(a: Value, b: Value): number | undefined {
  const order = a instanceof PythonObject ? a.compareTo?.(b) : undefined;
  if (order !== undefined || !(b instanceof PythonObject)) return order;
  const reversed = b.compareTo?.(a);
  return reversed && -reversed;
}

/** Python's ordering: negative, zero or positive, or NaN beside a NaN. Raises for types that have no order. */
export function compare(a: Value, b: Value, operator = '<'): number {
  if (typeof a === 'string' && typeof b === 'string') return compareText(a, b);
  const [x, y] = [numberOf(a), numberOf(b)];
  if (x !== undefined && y !== undefined) return x < y ? -1 : x > y ? 1 : x >= y ? 0 : NaN;
  if (Array.isArray(a) && areSameKind(a, b)) {
    const index = a.findIndex((item, at) => at >= b.length || !equals(item, b[at]!));
    return index === -1 || index >= b.length ? a.length - b.length : compare(a[index]!, b[index]!, operator);
  }
  const order = compareObjects(defined(a), defined(b));
  if (order !== undefined) return order;
  throw new PlayError(`'${operator}' not supported between instances of '${typeName(a)}' and '${typeName(b)}'`);
}

/** By code point, where JavaScript's `<` goes by UTF-16 unit. */
function compareText(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a.charCodeAt(at) === b.charCodeAt(at)) at++;
  return (a.codePointAt(at) ?? -1) - (b.codePointAt(at) ?? -1);
}

export function isIterable(value: Value): boolean {
  if (value instanceof PythonObject) return value.items !== undefined;
  return typeof value === 'string' || Array.isArray(value) || isDict(value);
}

/** What Python's `for` yields: a list's items (the list itself, so leave it unchanged), characters, or keys. */
export function iterate(value: Value): readonly Value[] {
  if (Array.isArray(value)) return value;
  if (typeof value === 'string') return [...value];
  if (isDict(value)) return [...value.keys()];
  if (value === BLANK) return [];
  if (value instanceof PythonObject && value.items) return value.items();
  throw new PlayError(`'${typeName(defined(value))}' object is not iterable`);
}

/** Python's `len()`. */
export function lengthOf(value: Value): number {
  if (typeof value === 'string') return /[\ud800-\udbff]/.test(value) ? [...value].length : value.length;
  if (isDict(value)) return value.size;
  if (value instanceof PythonObject && value.size) return value.size();
  if (isIterable(value)) return iterate(value).length;
  throw new PlayError(`object of type '${typeName(defined(value))}' has no len()`);
}

/** Python's `item in container`. */
export function contains(container: Value, item: Value): boolean {
  if (Array.isArray(container)) return container.some((candidate) => equals(candidate, item));
  defined(item);
  if (container instanceof PythonObject && container.holds) return container.holds(item);
  if (isDict(container)) return container.has(keyIn(container, item));
  if (typeof container === 'string') {
    if (typeof item === 'string') return container.includes(item);
    throw new PlayError(`'in <string>' requires string as left operand, not ${typeName(item)}`);
  }
  if (isIterable(container)) return iterate(container).some((candidate) => equals(candidate, item));
  throw new PlayError(`argument of type '${typeName(defined(container))}' is not iterable`);
}
