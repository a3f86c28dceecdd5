import { ParseError, PlayError } from '../../values/errors.js';
import { typeName, type Value } from '../../values/model.js';
import { defined, type Keywords, Undefined } from '../../values/python-objects.js';
import { compare, isTruthy, numberOf, toRepr } from '../../values/python.js';
import { locate, type Source } from '../../values/source.js';
import type { Evaluation, Family } from '../library.js';

/** Whether an optional argument is given and true. */
export function isOn(flag: Value | undefined): boolean {
  return flag !== undefined && isTruthy(flag);
}

export function wrongType(value: Value, wanted: string): PlayError {
  return new PlayError(`expected ${wanted}, got ${typeName(defined(value))}`);
}

export { requireDict } from '../../values/python-strings.js';

export function requireList(value: Value): Value[] {
  if (Array.isArray(value)) return value;
  throw wrongType(value, 'a list');
}

export function requireNumber(value: Value): number {
  const number = numberOf(value);
  if (number === undefined) throw wrongType(value, 'a number');
  return Number(number);
}

export function oneOf<const Choice extends Value>(name: string, value: Value, choices: readonly Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice !== undefined) return choice;
  throw new PlayError(`${name} must be one of ${choices.map(toRepr).join(', ')}, not ${toRepr(value)}`);
}

export function refuseOthers(keywords: Keywords, known: readonly string[]): void {
  for (const name of keywords.keys()) oneOf('a keyword argument', name, known);
}

/** Ansible passes over keywords that these filters do not know, so a playbook may hold one. */
export function warnOfOthers(keywords: Keywords, known: readonly string[], { context }: Evaluation): void {
  for (const name of keywords.keys()) {
    if (!known.includes(name)) context.services.warn(`A filter's unknown option '${name}' is ignored, as in Ansible.`);
  }
}

/** Parses a filter's input. A fault in it is the task's failure, to be shown at the template. */
export function parsing(text: Value, parse: (source: Source) => Value): Value {
  if (typeof text !== 'string') throw wrongType(text, 'text');
  try {
    return parse({ path: '<input>', text });
  } catch (error) {
    if (!(error instanceof ParseError) || !error.position) throw error;
    const { line, column } = locate(error.position);
    throw new PlayError(`${error.message.replace(/\.$/, '')} at line ${line}, column ${column} of the text.`);
  }
}

export type KeyOf = (item: Value) => Value;

/** Reads `a.b.0` from an item, or the item itself if there is no path. */
export function pathReader(evaluation: Evaluation, path: Value = null, fallback: Value = null): KeyOf {
  if (path === null) return (item) => item;
  const steps =
    typeof path === 'string' ? path.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step)) : [path];
  return (item) => {
    for (const step of steps) {
      item = evaluation.item(item, step);
      if (fallback !== null && item instanceof Undefined) item = fallback;
    }
    return item;
  };
}

/** Makes a key ignore case, as Jinja2's filters do unless told otherwise. */
export function folding(keyOf: KeyOf, caseSensitive: Value | undefined): KeyOf {
  if (isOn(caseSensitive)) return keyOf;
  return (item) => {
    const key = keyOf(item);
    return typeof key === 'string' ? key.toLowerCase() : key;
  };
}

export function sortedBy(items: readonly Value[], keyOf: KeyOf, reverse = false): Value[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => (reverse ? compare(b.key, a.key) : compare(a.key, b.key)))
    .map(({ item }) => item);
}

/** Gives each plugin its collection's name in front of its own. */
export function inCollection<Plugin>(collection: string, family: Family<Plugin>): Family<Plugin> {
  return Object.fromEntries(Object.entries(family).map(([name, plugin]) => [`${collection}.${name}`, plugin]));
}

/** The full names of a collection's plugins, given their short names with spaces between. */
export function inFull(collection: string, names: string): string[] {
  return names.split(' ').map((name) => `${collection}.${name}`);
}
