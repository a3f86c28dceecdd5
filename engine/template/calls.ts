import { PlayError } from '../values/errors.js';
import { typeName, type Value } from '../values/model.js';
import { BLANK, Callable, type Keywords, Undefined, UndefinedUse } from '../values/python-objects.js';
import { unmarked } from './markup.js';
import { explain, Failure } from './places.js';

/** A callable that is handed undefined arguments as they are: a macro, or `lookup`. */
export class Tolerant extends Callable {}

export function firstUndefined(args: readonly Value[], keywords: Keywords): Undefined | undefined {
  for (const value of keywords.size > 0 ? [...args, ...keywords.values()] : args) {
    if (value instanceof Undefined && value !== BLANK) return value;
  }
  return undefined;
}

/**
 * The value that stands for an error, so that `port | default(lookup('file', 'absent'))` fails only if it has to use
 * the file. Anything that is no template's error is thrown again.
 */
export function markerOf(error: unknown): Undefined {
  if (error instanceof UndefinedUse) return error.marker;
  if (error instanceof PlayError) return new Failure(explain(error));
  throw error;
}

/** `target(*args, **keywords)`. A call that meets an undefined value yields it, and one that fails its failure. */
export function callValue(target: Value, args: readonly Value[], keywords: Keywords): Value {
  if (target instanceof Undefined) return target;
  try {
    if (!(target instanceof Callable)) throw new PlayError(`'${typeName(target)}' object is not callable`);
    if (target.typeName === 'Macro') return target.call(args, keywords);
    const named =
      keywords.size > 0 ? new Map(Array.from(keywords, ([name, value]) => [name, unmarked(value)])) : keywords;
    return (
      (target instanceof Tolerant ? undefined : firstUndefined(args, keywords)) ??
      target.call(args.map(unmarked), named)
    );
  } catch (error) {
    return markerOf(error);
  }
}
