import type { Value } from '../../values/model.js';

const NEIGHBOURS_TRIED = 9;

/**
 * Ansible's set filters give items in the order of a Python hash table. For text that order changes from run to run,
 * but for whole numbers it is fixed and ends up in files, so this table places them as Python's does.
 */
class IntegerTable {
  /** `null` is where an item was removed. */
  private slots: (number | null | undefined)[] = Array.from({ length: 8 });
  /** Slots that are or were in use. */
  private size = 0;

  constructor(numbers: Iterable<number> = []) {
    for (const number of numbers) this.add(number);
  }

  get items(): number[] {
    return this.slots.filter((slot) => typeof slot === 'number');
  }

  /** Where the number is, or else where it would go: in the last emptied slot on its way, if there is one. */
  private slotFor(number: number): number {
    const { slots } = this;
    let emptied: number | undefined;
    let rest = BigInt.asUintN(64, BigInt(number === -1 ? -2 : number));
    for (let start = Number(rest % BigInt(slots.length)); ;) {
      const last = start + NEIGHBOURS_TRIED < slots.length ? start + NEIGHBOURS_TRIED : start;
      for (let at = start; at <= last; at++) {
        if (slots[at] === number) return at;
        if (slots[at] === undefined) return emptied ?? at;
        if (slots[at] === null) emptied = at;
      }
      rest >>= 5n;
      start = Number((BigInt(start * 5 + 1) + rest) % BigInt(slots.length));
    }
  }

  private growIfFull(coming: number, factor: number): void {
    if ((this.size + coming) * 5 < (this.slots.length - 1) * 3) return;
    const { items } = this;
    this.size = items.length;
    this.slots = Array.from({ length: Math.max(8, 2 ** (Math.floor(Math.log2((this.size + coming) * factor)) + 1)) });
    for (const item of items) this.slots[this.slotFor(item)] = item;
  }

  has(number: number): boolean {
    return this.slots[this.slotFor(number)] === number;
  }

  add(number: number): void {
    const at = this.slotFor(number);
    if (this.slots[at] === undefined) this.size += 1;
    this.slots[at] = number;
    this.growIfFull(0, this.size > 50_000 ? 2 : 4);
  }

  merged(other: IntegerTable): this {
    this.growIfFull(other.size, 2);
    if (this.size === 0 && this.slots.length === other.slots.length)
      [this.slots, this.size] = [[...other.slots], other.size];
    else for (const item of other.items) this.add(item);
    return this;
  }

  toggled(other: IntegerTable): this {
    for (const item of other.items) {
      if (this.has(item)) this.slots[this.slotFor(item)] = null;
      else this.add(item);
    }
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
  return b.copy().toggled(a).items;
}
