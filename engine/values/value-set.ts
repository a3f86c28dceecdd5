import { isDict, Tuple, type Value } from './model.js';
import { numberOf, toRepr } from './python.js';

/** Text that two values share exactly when Python calls them equal. */
export function identityOf(value: Value): string {
  if (typeof value === 'string') return `${value.length}'${value}`;
  const number = numberOf(value);
  if (number !== undefined)
    return String(typeof number === 'number' && Number.isInteger(number) ? BigInt(number) : number);
  if (Array.isArray(value)) return `${value instanceof Tuple ? '(' : '['}${value.map(identityOf).join()}]`;
  if (!isDict(value)) return toRepr(value);
  return `{${Array.from(value, ([key, item]) => `${identityOf(key)}:${identityOf(item)}`)
    .sort()
    .join()}}`;
}

/** A set by Python's equality that holds lists and dicts too, so that set operations take linear time. */
export class ValueSet {
  private readonly identities = new Set<string>();

  constructor(values: Iterable<Value> = []) {
    for (const value of values) this.add(value);
  }

  /** Tells whether the value is new. */
  add(value: Value): boolean {
    const { size } = this.identities;
    return this.identities.add(identityOf(value)).size > size;
  }

  has(value: Value): boolean {
    return this.identities.has(identityOf(value));
  }
}

/** The first item for each distinct key. */
export function distinct(items: readonly Value[], keyOf = (item: Value): Value => item): Value[] {
  const seen = new ValueSet();
  return items.filter((item) => seen.add(keyOf(item)));
}
