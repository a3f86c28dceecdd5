/**
 * `to_yaml` writes a `!vault` value still encrypted. Text carries no mark of where it came from, so this finds the
 * vault that was written in its place.
 */
import { isDict, LazyDict, Special, type Value, Vaulted } from '../values/model.js';
import type { Frame } from './frame.js';
import { currentAttempt } from './replay.js';

/** Takes a vault past what would decrypt it, on its way to `to_yaml`. */
class Sealed extends Special {
  readonly typeName = 'str';

  constructor(private readonly vault: Vaulted) {
    super();
  }

  toText(): string {
    return this.vault.ciphertext;
  }

  override toData(): Value {
    return this.vault;
  }
}

/** A variable that is a vault itself. */
export function sealedVariable(name: string, frame: Frame): Value | undefined {
  const written = frame.seesVariables && frame.local(name) === undefined && frame.runtime.context.scope.get(name);
  return written instanceof Vaulted ? new Sealed(written) : undefined;
}

/** The vault written at `key` of a template's list or dict, if `item` is its text. */
export function vaultAt(collection: Value, key: Value, item: Value): Vaulted | undefined {
  const copy = typeof item === 'string' ? currentAttempt().copies.get(collection as object) : undefined;
  if (!copy || copy.written instanceof LazyDict) return undefined;
  const written = Array.isArray(copy.written) ? copy.written[key as number] : copy.written.get(key);
  return written instanceof Vaulted && copy.opener.reveal(written) === item ? written : undefined;
}

/** A dict that a filter such as `combine` made, with the vaults that its `sources` have under the same keys. */
export function resealed(made: Value, sources: readonly (Value | undefined)[]): Value {
  if (!isDict(made) || made instanceof LazyDict) return made;
  const dicts = sources.filter((source) => source !== undefined && isDict(source));
  if (dicts.length === 0) return made;
  const entry = (key: Value, item: Value): Value => {
    if (isDict(item))
      return resealed(
        item,
        dicts.map((dict) => dict.get(key)),
      );
    return dicts.map((dict) => vaultAt(dict, key, item)).findLast(Boolean) ?? item;
  };
  return new Map(Array.from(made, ([key, item]) => [key, entry(key, item)]));
}
