import type { Value } from '../../values/model.js';

const NEIGHBOURS_TRIED = 9;

/**
 * Ansible's set filters give items in the order of a Python hash table. For text that order changes from run to run,
 * but for whole numbers it is fixed and ends up in files, so this table places them as Python's does.
 */
class IntegerTable {
  private slots: (number | undefined)[] = Array.from({ length: 8 });
  private size = 0;

  constructor(numbers: Iterable<number> = []) {
    for (const number of numbers) this.add(number);
  }

  get items(): number[] {
    return this.slots.filter((slot) => slot !== undefined);
  }

  private slotFor(number: number): number {
    const { slots } = this;
    let rest = BigInt.asUintN(64, BigInt(number === -1 ? -2 : number));
    for (let start = Number(rest % BigInt(slots.length)); ;) {
      const last = start + NEIGHBOURS_TRIED < slots.length ? start + NEIGHBOURS_TRIED : start;
      for (let at = start; at <= last; at++) if (slots[at] === undefined || slots[at] === number) return at;
      rest >>= 5n;
      start = Number((BigInt(start * 5 + 1) + rest) % BigInt(slots.length));
    }
  }

  private growIfFull(count: number, factor: number): void {
    if (count * 5 < (this.slots.length - 1) * 3) return;
    const { items } = this;
    this.slots = Array.from({ length: Math.max(8, 2 ** (Math.floor(Math.log2(count * factor)) + 1)) });
    for (const item of items) this.slots[this.slotFor(item)] = item;
  }

  has(number: number): boolean {
    return this.slots[this.slotFor(number)] !== undefined;
  }

  add(number: number): void {
    if (this.has(number)) return;
    this.slots[this.slotFor(number)] = number;
    this.size += 1;
    this.growIfFull(this.size, this.size > 50_000 ? 2 : 4);
  }

  merged(other: IntegerTable): this {
    this.growIfFull(this.size + other.size, 2);
    if (this.size === 0 && this.slots.length === other.slots.length)
      [this.slots, this.size] = [[...other.slots], other.size];
    else for (const item of other.items) this.add(item);
    return this;
  }

  copy(): IntegerTable {
    return new IntegerTable().merged(this);
  }
}

const areNumbers = (items: readonly Value[]): items is number[] => items.every((item) => typeof item === 'number');

/** The outcome of a set operation in Python's order, if all the items are whole numbers. */
export function inPythonOrder(
  operation: string,
  left: readonly Value[],
  right: readonly Value[],
): number[] | undefined {
  if (!areNumbers(left) || !areNumbers(right)) return undefined;
  const [a, b] = [new IntegerTable(left), new IntegerTable(right)];
  if (operation === 'union') return a.copy().merged(b).items;
  if (operation === 'intersect') {
    const [small, large] = b.items.length > a.items.length ? [a, b] : [b, a];
    return new IntegerTable(small.items.filter((item) => large.has(item))).items;
  }
  if (operation === 'difference') {
    const isKept = (item: number): boolean => !b.has(item);
    return a.items.length >> 2 > b.items.length
      ? a.copy().items.filter(isKept)
      : new IntegerTable(a.items.filter(isKept)).items;
  }
  const all = b.copy();
  for (const item of a.items) all.add(item);
  return all.items.filter((item) => a.has(item) !== b.has(item));
}
