import { toBoolean, toInteger } from '../../values/coerce.js';
import { PlayError } from '../../values/errors.js';
import { parseKeyValues } from '../../values/key-value.js';
import { sourceText, type Value } from '../../values/model.js';
import { toText } from '../../values/python.js';

/** A lookup's keyword arguments, or a dict that holds the same. */
export interface Options {
  get(name: string): Value | undefined;
}

export function text<Fallback>(options: Options, name: string, fallback: Fallback): string | Fallback {
  const value = options.get(name) ?? null;
  return value === null ? fallback : toText(value);
}

export function flag(options: Options, name: string, fallback: boolean): boolean {
  return toBoolean(options.get(name) ?? fallback);
}

export function wholeNumber<Fallback>(options: Options, name: string, fallback: Fallback): number | Fallback {
  const value = options.get(name) ?? null;
  return value === null ? fallback : toInteger(value);
}

/** Options written into a term, as in `'user section=db file=app.ini'`, which come before the keyword arguments. */
export function readTerm(term: Value, names: readonly string[], keywords: Options): { rest: string; options: Options } {
  const { pairs, rest } = parseKeyValues(toText(term));
  const unknown = [...pairs.keys()].map(toText).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new PlayError(`'${unknown}' is not one of its options`, { hint: `They are: ${names.join(', ')}.` });
  }
  return { rest, options: { get: (name) => sourceText(pairs.get(name)) ?? keywords.get(name) } };
}
