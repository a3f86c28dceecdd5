import { toInteger, toNumber } from '../values/coerce.js';
import { invalidKeyword, written } from '../playbook/keywords.js';
import type { Play } from '../playbook/tree.js';
import type { Inventory } from '../inventory/inventory.js';
import { OMIT, type Value } from '../values/model.js';
import { toText } from '../values/python.js';
import { toTexts } from './keywords.js';
import type { Evaluate } from './tags.js';

/** Evaluates one of a play's own keywords and converts it. */
export async function playKeyword<T>(
  play: Play,
  name: string,
  convert: (value: Value) => T,
  evaluate: Evaluate,
): Promise<T | undefined> {
  const keyword = written(play.source, name);
  if (!keyword) return undefined;
  try {
    const value = await evaluate(keyword.value);
    return value === null || value === OMIT ? undefined : convert(value);
  } catch (error) {
    throw invalidKeyword(name, keyword, error);
  }
}

function shuffled(hosts: readonly string[]): string[] {
  return hosts
    .map((host) => ({ host, rank: Math.random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ host }) => host);
}

export const ORDERS = new Map<string, (hosts: readonly string[]) => readonly string[]>([
  ['inventory', (hosts) => hosts],
  ['reverse_inventory', (hosts) => hosts.toReversed()],
  ['sorted', (hosts) => hosts.toSorted()],
  ['reverse_sorted', (hosts) => hosts.toSorted().reverse()],
  ['shuffle', shuffled],
]);

export function oneOf<T>(options: ReadonlyMap<string, T>): (value: Value) => T {
  return (value) => {
    const chosen = options.get(toText(value));
    if (chosen === undefined) throw new Error(`'${toText(value)}' is not one of: ${[...options.keys()].join(', ')}`);
    return chosen;
  };
}

export function toPercentage(value: Value): number {
  return toNumber(typeof value === 'string' ? value.replace('%', '') : value);
}

function toPatterns(value: Value): string[] {
  if (value === '') throw new Error("Keyword 'hosts' is required, and cannot have empty values.");
  return toTexts(value);
}

export interface Casting {
  readonly name: string;
  readonly patterns: readonly string[];
  readonly hosts: readonly string[];
}

/** A play's name and its hosts, in order. */
export async function castingOf(play: Play, inventory: Inventory, evaluate: Evaluate): Promise<Casting> {
  const patterns = (await playKeyword(play, 'hosts', toPatterns, evaluate)) ?? [];
  const order = (await playKeyword(play, 'order', oneOf(ORDERS), evaluate)) ?? ORDERS.get('inventory')!;
  const name = await playKeyword(play, 'name', toText, evaluate).catch(() => toText(play.name!.value));
  return { name: name || patterns.join(','), patterns, hosts: order(inventory.match(patterns, { limited: true })) };
}

/** Splits hosts as `serial` asks. Its last size repeats. */
export async function batchesOf(
  play: Play,
  hosts: readonly string[],
  evaluate: Evaluate,
): Promise<(readonly string[])[]> {
  const sizeOf = (size: Value): number => {
    if (typeof size !== 'string' || !size.endsWith('%')) return toInteger(size);
    return Math.floor((toPercentage(size) / 100) * hosts.length) || 1;
  };
  const sizes =
    (await playKeyword(play, 'serial', (value) => (Array.isArray(value) ? value : [value]).map(sizeOf), evaluate)) ??
    [];
  const batches: (readonly string[])[] = [];
  for (let start = 0; start < hosts.length; start += batches.at(-1)!.length) {
    const size = sizes[Math.min(batches.length, sizes.length - 1)] ?? 0;
    batches.push(hosts.slice(start, size > 0 ? start + size : undefined));
  }
  return batches;
}
