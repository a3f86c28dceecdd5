import type { Layer } from '../values/layer.js';
import { mergeDicts } from '../values/merge.js';
import { type Dict, isDict, type Value } from '../values/model.js';

/** The value of a variable that is set twice: the stronger, or under `hash_behaviour=merge` a blend of two mappings. */
export function stronger(weak: Value | undefined, strong: Value, merge: boolean): Value {
  return merge && isDict(weak) && isDict(strong) ? mergeDicts([weak, strong]) : strong;
}

export function assignAll(target: Dict, source: Dict, merge: boolean): void {
  for (const [name, value] of source) target.set(name, stronger(target.get(name), value, merge));
}

/** Looks a name up in layers that are ordered weakest first. */
export function lookUp(layers: readonly Layer[], name: string, merge: boolean): Value | undefined {
  let found: Value | undefined;
  if (merge) {
    for (const { variables } of layers) {
      const value = variables.get(name);
      if (value !== undefined) found = stronger(found, value, true);
    }
    return found;
  }
  for (let level = layers.length - 1; level >= 0 && found === undefined; level--)
    found = layers[level]!.variables.get(name);
  return found;
}

/** Many layers as one, so that a lookup does not slow down with the number of roles in a play. */
export class JoinedLayer implements Layer {
  readonly variables: Dict = new Map();
  readonly parts: Layer[] = [];

  constructor(
    readonly label: string,
    private readonly merge: boolean,
  ) {}

  add(layers: readonly Layer[]): void {
    for (const layer of layers) {
      this.parts.push(layer);
      assignAll(this.variables, layer.variables, this.merge);
    }
  }
}
