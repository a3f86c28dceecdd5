import type { Dict, Value } from './model.js';
import type { Position, Source } from './source.js';

type Container = Dict | readonly Value[];

/** Where a loaded mapping or list and each of its entries were written. */
export interface Layout {
  readonly source: Source;
  readonly offset: number;
  /** For a list, each item's offset. For a mapping, each key's offset and then its value's, in the mapping's order. */
  readonly offsets: readonly number[];
}

const layouts = new WeakMap<Container, Layout>();

export function recordLayout(container: Container, layout: Layout): void {
  layouts.set(container, layout);
}

function entryPosition(container: Container, slot: number): Position | undefined {
  const layout = layouts.get(container);
  return layout && { source: layout.source, offset: layout.offsets[slot] ?? layout.offset };
}

function keySlot(dict: Dict, key: Value): number {
  let slot = 0;
  for (const candidate of dict.keys()) {
    if (candidate === key) return slot;
    slot += 2;
  }
  return -2;
}

/** Where a loaded container starts or, given a key or index, where that entry's value does. */
export function positionOf(container: Container, key?: Value): Position | undefined {
  if (key === undefined) return entryPosition(container, -1);
  return entryPosition(container, container instanceof Map ? keySlot(container, key) + 1 : Number(key));
}

export function keyPositionOf(dict: Dict, key: Value): Position | undefined {
  return entryPosition(dict, keySlot(dict, key));
}

/** A copy of a mapping without one key, whose other entries keep their positions. */
export function withoutKey(dict: Dict, key: Value): Dict {
  const copy = new Map(dict);
  const layout = layouts.get(dict);
  if (copy.delete(key) && layout) {
    layouts.set(copy, { ...layout, offsets: layout.offsets.toSpliced(keySlot(dict, key), 2) });
  }
  return copy;
}
