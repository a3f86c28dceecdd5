import { messageOf, PlayError } from '../values/errors.js';
import { readLocalFile } from '../values/local-files.js';
import { compileRegex } from '../values/regex.js';
import { decodeText } from '../values/text.js';
import { compileWildcard } from '../values/wildcard.js';
import { parseAddress } from './addresses.js';
import { type HostGraph, isLocalhost } from './host-graph.js';

export type Pattern = string | readonly string[];

/** The terms of a pattern. Commas separate them or, if there is none, colons that are not part of an address. */
export function splitPattern(pattern: Pattern): string[] {
  if (typeof pattern !== 'string') return pattern.flatMap(splitPattern);
  const isList = pattern.includes(',') || parseAddress(pattern, { ranges: true });
  const terms = isList ? pattern.split(',') : (pattern.match(/(?:[^\s:[\]]|\[[^\]]*\])+/g) ?? []);
  return terms.map((term) => term.trim()).filter(Boolean);
}

/** The terms of `--limit`, where `@file` stands for the file's lines. */
export function splitLimit(limit: Pattern): string[] {
  return splitPattern(limit).flatMap((term) => {
    if (!term.startsWith('@')) return term;
    const lines = decodeText(readLocalFile(term.slice(1))).split(/[\r\n]/);
    return lines.map((line) => line.trim()).filter(Boolean);
  });
}

function testFor(term: string): (name: string) => boolean {
  if (!term.startsWith('~')) return compileWildcard(term);
  try {
    const regex = compileRegex(term.slice(1));
    return (name) => Boolean(regex.match(name));
  } catch (error) {
    throw new PlayError(`Invalid host list pattern: ${term}`, { hint: messageOf(error) });
  }
}

function matching<T>(named: ReadonlyMap<string, T>, term: string): T[] {
  if (!/^~|[?*[]/.test(term)) return named.has(term) ? [named.get(term)!] : [];
  const test = testFor(term);
  return [...named].filter(([name]) => test(name)).map(([, item]) => item);
}

/** Selects hosts from a graph. `onMismatch` is told of each term that names nothing. */
export class HostSelector {
  constructor(
    private readonly graph: HostGraph,
    private readonly onMismatch: (term: string) => void,
  ) {}

  /** Plain terms add hosts, and then `&` terms narrow them and `!` terms take them away, wherever they are written. */
  select(terms: readonly string[]): Set<string> {
    if (terms.length === 0) return new Set();
    const bare = terms.find((term) => /^[&!]$/.test(term));
    if (bare) {
      const hint = 'Write it with no space before the name, and check that any variable in it has a value.';
      throw new PlayError(`A host pattern has '${bare}' with no host or group after it.`, { hint });
    }
    const plain = terms.filter((term) => !/^[&!]/.test(term));
    const chosen = new Set(
      (plain.length > 0 ? plain : ['all']).flatMap((term) => (this.graph.hosts.has(term) ? term : this.sliced(term))),
    );
    for (const term of terms.filter((candidate) => candidate.startsWith('&'))) {
      const kept = new Set(this.sliced(term.slice(1)));
      for (const name of chosen) if (!kept.has(name)) chosen.delete(name);
    }
    for (const term of terms.filter((candidate) => candidate.startsWith('!'))) {
      for (const name of this.sliced(term.slice(1))) chosen.delete(name);
    }
    return chosen;
  }

  /** A term with any subscript applied. The end of a slice is included. */
  private sliced(term: string): string[] {
    const subscript = /^([^~].*)\[(?:(-?\d+)|(\d+)[:-](\d*))\]$/.exec(term);
    if (!subscript) return this.named(term);
    const [, base, index, start, end] = subscript;
    const hosts = this.named(base!);
    if (index === undefined && end !== '0') return hosts.slice(Number(start), end ? Number(end) + 1 : undefined);
    const host = hosts.at(Number(index ?? start));
    if (host === undefined && hosts.length > 0)
      throw new PlayError(`No hosts matched the subscripted pattern '${term}'`);
    return host === undefined ? [] : [host];
  }

  private named(term: string): string[] {
    const groups = matching(this.graph.groups, term);
    const hosts = groups.flatMap((group) => [...this.graph.members(group)]);
    const direct = groups.length === 0 || /^~|[.?*[]/.test(term) ? matching(this.graph.hosts, term) : [];
    const names = [...hosts, ...direct].map(({ name }) => name);
    if (names.length === 0 && isLocalhost(term)) return [this.graph.find(term)!.name];
    if (names.length === 0 && groups.length === 0) this.onMismatch(term);
    return names;
  }
}
