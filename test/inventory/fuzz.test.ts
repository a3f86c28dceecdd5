import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { HostGraph } from '../../engine/inventory/host-graph.js';
import { readIni } from '../../engine/inventory/ini.js';
import { HostSelector, splitPattern } from '../../engine/inventory/patterns.js';
import { PlayError } from '../../engine/values/errors.js';
import { toRepr } from '../../engine/values/python.js';
import { quoteWord } from '../../engine/values/words.js';

function graphOf(text: string) {
  const graph = new HostGraph({ transformInvalidGroupChars: 'ignore' }, () => {});
  readIni({ path: 'hosts', text }, graph);
  graph.settle();
  return graph;
}

/** Text made of the pieces that the syntax gives meaning to. */
const soup = (pieces: string[]) =>
  fc
    .array(
      fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...pieces) }, fc.string({ maxLength: 2, unit: 'binary' })),
      { maxLength: 25 },
    )
    .map((parts) => parts.join(''));

function failureOf(work: () => unknown): unknown {
  try {
    work();
    return undefined;
  } catch (error) {
    return error;
  }
}

const numRuns = 3000;

describe('INI inventories', () => {
  it('are read, or refused with a place', () => {
    const pieces = [
      ...'[]:=#;"\'\\ \n\r{}(),ab019',
      '\n[a]\n',
      '\n[b:children]\n',
      '\n[a:vars]\n',
      '[1:3]',
      ' v=',
      'all',
      'ansible_group_priority=',
    ];
    fc.assert(
      fc.property(soup(pieces), (text) => {
        const failure = failureOf(() => graphOf(text));
        expect(failure === undefined || (failure instanceof PlayError && failure.position !== undefined)).toBe(true);
      }),
      { numRuns },
    );
  });

  it('carry any text as a quoted value', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme' }), (text) => {
        fc.pre(!text.includes('{'));
        const host = graphOf(`h v=${quoteWord(toRepr(text))}`).hosts.get('h')!;
        expect(host.variables.at(-1)!.get('v')).toBe(text);
      }),
    );
  });
});

describe('host patterns', () => {
  const members = { a: ['h1', 'h2', 'h3'], b: ['h3', 'h4'], c: ['h1', 'h4', 'h5'] };
  const graph = graphOf(
    Object.entries(members)
      .map(([group, hosts]) => `[${group}]\n${hosts.join('\n')}\n`)
      .join(''),
  );
  const select = (pattern: string) => [...new HostSelector(graph, () => {}).select(splitPattern(pattern))];

  it('select known hosts, or are refused', () => {
    fc.assert(
      fc.property(soup([...'[]:,!&~*?-()\\ .abh019', 'all']), (pattern) => {
        const failure = failureOf(() => select(pattern).forEach((name) => expect(graph.find(name)).toBeDefined()));
        expect(failure === undefined || failure instanceof PlayError).toBe(true);
      }),
      { numRuns },
    );
  });

  it('add, narrow and take away, whatever the order and the separator', () => {
    const term = fc.tuple(fc.constantFrom('', '&', '!'), fc.constantFrom('a', 'b', 'c'));
    fc.assert(
      fc.property(fc.array(term, { minLength: 1 }), fc.constantFrom(',', ':'), (terms, separator) => {
        const holding = (sign: string, host: string) =>
          terms.filter(([its]) => its === sign).map(([, group]) => members[group].includes(host));
        const wanted = [...graph.hosts.keys()].filter((host) => {
          const added = holding('', host);
          return (
            (!added.length || added.includes(true)) &&
            !holding('&', host).includes(false) &&
            !holding('!', host).includes(true)
          );
        });
        expect(select(terms.map((parts) => parts.join('')).join(separator)).sort()).toEqual(wanted);
      }),
    );
  });
});
