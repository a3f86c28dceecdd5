import { PlayError } from '../../values/errors.js';
import type { Value } from '../../values/model.js';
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
