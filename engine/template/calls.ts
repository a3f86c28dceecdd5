import { PlayError } from '../values/errors.js';
import { typeName, type Value } from '../values/model.js';
import { BLANK, Callable, type Keywords, Undefined, UndefinedUse } from '../values/python-objects.js';

/** A callable that is handed undefined arguments as they are: a macro, or `lookup`. */
export class Tolerant extends Callable {}

export function firstUndefined(args: readonly Value[], keywords: Keywords): Undefined | undefined {
  for (const value of keywords.size > 0 ? [...args, ...keywords.values()] : args) {
    if (value instanceof Undefined && value !== BLANK) return value;
  }
  return undefined;
}

/** The undefined value whose use caused an error. Any other error is thrown again. */
export function markerOf(error: unknown): Undefined {
  if (error instanceof UndefinedUse) return error.marker;
  throw error;
}

/** `target(*args, **keywords)`. A call that meets an undefined value yields it. */
export function callValue(target: Value, args: readonly Value[], keywords: Keywords): Value {
  if (target instanceof Undefined) return target;
  if (!(target instanceof Callable)) throw new PlayError(`'${typeName(target)}' object is not callable`);
  try {
    return (target instanceof Tolerant ? undefined : firstUndefined(args, keywords)) ?? target.call(args, keywords);
  } catch (error) {
    return markerOf(error);
  }
}
