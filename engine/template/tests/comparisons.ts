import { PlayError } from '../../values/errors.js';
import { Float, type Value } from '../../values/model.js';
import { operate } from '../../values/python-operators.js';
import { compare, contains, equals, isTruthy, iterate, toText } from '../../values/python.js';
import { ValueSet } from '../../values/value-set.js';
import { VERSION_KINDS } from '../../values/versions.js';
import { regexOf } from '../filters/patterns.js';
import { isOn, oneOf } from '../filters/support.js';
import { defineTest, type Test } from '../library.js';
import { simpleTest } from './kinds.js';

type Relation = (a: Value, b: Value) => boolean;

const RELATIONS: readonly (readonly [names: readonly string[], summary: string, holds: Relation])[] = [
  [['eq', '==', 'equalto'], 'Equals the other.', equals],
  [['ne', '!='], 'Differs from the other.', (a, b) => !equals(a, b)],
  [['lt', '<', 'lessthan'], 'Is less than the other.', (a, b) => compare(a, b, '<') < 0],
  [['le', '<='], 'Is at most the other.', (a, b) => compare(a, b, '<=') <= 0],
  [['gt', '>', 'greaterthan'], 'Is more than the other.', (a, b) => compare(a, b, '>') > 0],
  [['ge', '>='], 'Is at least the other.', (a, b) => compare(a, b, '>=') >= 0],
];
const OPERATORS = new Map<Value, Relation>([
  ...RELATIONS.flatMap(([names, , holds]) => names.slice(0, 2).map((name) => [name, holds] as const)),
  ['=', equals],
  ['<>', (a, b) => !equals(a, b)],
]);

function relation(summary: string, holds: Relation, parameter = 'other'): Test {
  return defineTest({ summary, parameters: [parameter], run: (value, [other]) => holds(value, other) });
}

/** One test under several names. */
export function named(names: readonly string[], test: Test): Record<string, Test> {
  return Object.fromEntries(names.map((name) => [name, test]));
}

function isSubset(part: Value, whole: Value): boolean {
  const set = new ValueSet(iterate(whole));
  return iterate(part).every((item) => set.has(item));
}

function patternTest(method: 'match' | 'search', summary: string): Test {
  return defineTest({
    summary,
    parameters: ['pattern?', 'ignorecase?', 'multiline?'],
    run: (value, [pattern = '', ignoreCase, multiline]) =>
      regexOf(pattern, ignoreCase, multiline)[method](toText(value)) !== undefined,
  });
}

const version = defineTest({
  summary: 'Compares versions. `version_type` is `loose`, `strict`, `semver` or `pep440`.',
  parameters: ['version', 'operator?', 'strict?', 'version_type?'],
  run(value, [other, operator = 'eq', strict = null, kind = null]) {
    if (strict !== null && kind !== null) throw new PlayError("give either 'strict' or 'version_type'");
    if (!isTruthy(value) || !isTruthy(other)) throw new PlayError('a version cannot be empty');
    const keyOf = VERSION_KINDS.get(
      oneOf('version_type', kind ?? (isOn(strict) ? 'strict' : 'loose'), [...VERSION_KINDS.keys()]),
    )!;
    const holds = OPERATORS.get(oneOf('the operator', operator, [...OPERATORS.keys()]))!;
    return holds(compare(keyOf(toText(value)), keyOf(toText(other))), 0);
  },
});

export const COMPARISON_TESTS = {
  ...Object.fromEntries(
    RELATIONS.flatMap(([names, summary, holds]) => Object.entries(named(names, relation(summary, holds)))),
  ),
  sameas: {
    ...relation(
      'Is the very same value, and of the same type.',
      (a, b) => a === b || (a instanceof Float && b instanceof Float && a.value === b.value),
    ),
    acceptsUndefined: true,
  },
  in: relation('Is in a list, text or dictionary.', (item, container) => contains(container, item), 'seq'),
  contains: relation('Holds an item.', contains, 'value'),
  ...named(['subset', 'issubset'], relation('Has only items that the other list has.', isSubset, 'b')),
  ...named(
    ['superset', 'issuperset'],
    relation('Has every item of the other list.', (a, b) => isSubset(b, a), 'b'),
  ),
  any: simpleTest('Has an item that is true.', (value) => iterate(value).some(isTruthy)),
  all: simpleTest('Has only items that are true.', (value) => iterate(value).every(isTruthy)),
  odd: simpleTest('Is an odd number.', (value) => equals(operate('%', value, 2), 1)),
  even: simpleTest('Is an even number.', (value) => equals(operate('%', value, 2), 0)),
  divisibleby: relation('Divides by a number with no remainder.', (a, b) => equals(operate('%', a, b), 0), 'num'),
  match: patternTest('match', 'Starts with a match of a regular expression.'),
  search: patternTest('search', 'Holds a match of a regular expression.'),
  regex: defineTest({
    summary: 'Matches a regular expression. `match_type` is `search`, `match` or `fullmatch`.',
    parameters: ['pattern?', 'ignorecase?', 'multiline?', 'match_type?'],
    run(value, [pattern = '', ignoreCase, multiline, how = 'search']) {
      const method = oneOf('match_type', how, ['search', 'match', 'fullmatch']);
      return regexOf(pattern, ignoreCase, multiline)[method](toText(value)) !== undefined;
    },
  }),
  ...named(['version', 'version_compare'], version),
};
