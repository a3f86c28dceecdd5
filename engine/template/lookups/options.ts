import { PlayError } from '../../values/errors.js';
import { parseKeyValues } from '../../values/key-value.js';
import { sourceText, type Value } from '../../values/model.js';
import { toRepr, toText } from '../../values/python.js';

/** A lookup's keyword arguments, or a dict that holds the same. */
export interface Options {
  get(name: string): Value | undefined;
}

export function text<Fallback>(options: Options, name: string, fallback: Fallback): string | Fallback {
  const value = options.get(name) ?? null;
  return value === null ? fallback : toText(value);
}

export function flag(options: Options, name: string, fallback: boolean): boolean {
  return /^(?:true|t|yes|y|on|1|1\.0)$/i.test(text(options, name, String(fallback)).trim());
}

export function wholeNumber<Fallback>(options: Options, name: string, fallback: Fallback): number | Fallback {
  const written = text(options, name, undefined);
  if (written === undefined) return fallback;
  if (/^\s*[-+]?\d+(?:\.0*)?\s*$/.test(written)) return Number(written);
  throw new PlayError(`'${name}' must be a whole number, not ${toRepr(written)}`);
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
