import { describe, expect, test } from 'vitest';
import { toBytes } from '../../engine/values/bytes.js';
import { parseData } from '../../engine/values/data.js';
import { ParseError } from '../../engine/values/errors.js';
import { Float, TemplateText, Vaulted } from '../../engine/values/model.js';
import { keyPositionOf, positionOf } from '../../engine/values/positions.js';
import { toRepr } from '../../engine/values/python.js';
import { describePosition } from '../../engine/values/source.js';
import { parseYaml, parseYamlDocuments } from '../../engine/values/yaml.js';

const load = (text, options = {}) => parseData({ path: 'f', text }, { trusted: true, ...options });

function faultIn(text, secret = false) {
  try {
    parseYaml({ path: 'f', text, secret });
  } catch (error) {
    if (error instanceof ParseError) return `${describePosition(error.position)} ${error.message} ${error.hint}`;
    throw error;
  }
  return 'no fault';
}

describe('positions', () => {
  test.each([
    ['plain YAML', 'a: 1\nb:\n  - x\n  - "y"\n', 'f:2:1', 'f:4:5'],
    ['CRLF', 'a: 1\r\nb:\r\n  - x\r\n  - "y"\r\n', 'f:2:1', 'f:4:5'],
    ['after text continued at the margin', 'a: "1\n2"\nb: [x,\ny]\n', 'f:3:1', 'f:4:1'],
    ['after a merge', 'a: &a {z: 1}\nb: [x, y]\n<<: *a\n', 'f:2:1', 'f:2:8'],
    ['JSON', '{"a": 1,\n "b": ["x", "y"]}', 'f:2:2', 'f:2:13'],
  ])('%s', (_, text, key, item) => {
    const dict = load(text);
    expect(describePosition(keyPositionOf(dict, 'b'))).toBe(key);
    expect(describePosition(positionOf(dict.get('b'), 1))).toBe(item);
  });
});

describe('trust', () => {
  test('only trusted text becomes a template', () => {
    expect(load('- "{{ x }}"')[0]).toBeInstanceOf(TemplateText);
    expect(load('- "{{ x }}"', { trusted: false })).toEqual(['{{ x }}']);
    expect(load('["{{ x }}"]', { trusted: false })).toEqual(['{{ x }}']);
  });

  test('!unsafe covers everything inside it', () => {
    expect(load('- !unsafe "{{ x }}"\n- !unsafe [["{{ y }}"]]')).toEqual(['{{ x }}', [['{{ y }}']]]);
    expect(load('[{"__ansible_unsafe": "{{ x }}"}]')).toEqual(['{{ x }}']);
  });

  test.each(['- !vault |\n  abc\n', '[{"__ansible_vault": "abc\\n"}]'])('vaulted text in %j', (text) => {
    expect(load(text)[0]).toBeInstanceOf(Vaulted);
    expect(load(text)[0].ciphertext).toBe('abc\n');
  });
});

test('JSON follows its own rules, and flow YAML that starts alike still loads', () => {
  expect(load('[1e3]')).toEqual([new Float(1000)]);
  expect(load('[1e3, a]')).toEqual(['1e3', 'a']);
});

test.each([
  ['a tab before a bracket', 'a:\t[x]\nb: \t{}\n', "{'a': ['x'], 'b': {}}"],
  ['a bracket closed at the margin', '- [x,\n]\n', "[['x']]"],
  ['indented text as the whole document', '|2-\n   x\n  y\n', "' x\\ny'"],
])('%s loads as in Ansible, however the file is saved', (_, text, expected) => {
  for (const saved of [text, `\ufeff${text}`, text.replaceAll('\n', '\r\n'), text.trimEnd()]) {
    expect(toRepr(load(saved))).toBe(expected);
  }
});

test('!!binary keeps bytes that are not UTF-8', () => {
  expect([...toBytes(load('!!binary /wBh'))]).toEqual([0xff, 0, 0x61]);
});

test('a repeated key warns at its place, and the last value wins', () => {
  const warnings = [];
  const dict = load('a: 1\na: 2', { warn: (message, at) => warnings.push(`${describePosition(at)} ${message}`) });
  expect(dict.get('a')).toBe(2);
  expect(warnings).toEqual([expect.stringMatching(/^f:2:1 Found duplicate mapping key 'a'/)]);
});

test('a caller can give its own rules for unquoted text', () => {
  const resolveScalar = (text) => (text === 'y' ? true : text);
  expect(parseYamlDocuments({ path: 'f', text: 'y\n---\n"y"' }, { resolveScalar })).toEqual([true, 'y']);
});

test('an anchor may be used many times', () => {
  expect(load(`- &a x\n${'- *a\n'.repeat(5000)}`)).toHaveLength(5001);
});

test.each([
  ['a: 1\nb: {{ x }}', /^f:2:4 .*starts with \{\{ in quotes/],
  ['- {{ x }}/y', /^f:1:\d+ .*starts with \{\{ in quotes/],
  ['a:\n\tb: 1', /^f:2:\d+ .*Indent with spaces/],
  ['msg: Error: no', /^f:1:\d+ .*holds ': ' in quotes/],
  ['when: "a" in b', /^f:1:\d+ .*starts with a quote must end with it/],
  ['a: "\\d+"', /^f:1:\d+ .*Use single quotes/],
  ['a: *.txt', /^f:1:4 .*quote a value that starts with \*/],
  ['a:\n  b: "x\nc: 1\n', /^f:2:6 .*never closed/],
  ['a: [1, 2\nb: 1\n', /^f:1:4 .*never closed/],
  ['a:\n    b: 1\n  c: 2', /^f:3:3 .*Line this entry up/],
  ['a: 1\n---\nb: 2', /^f:3:1 .*single document/],
  ['a: 2024-02-30', /^f:1:4 .*day is out of range/],
  ['['.repeat(100_000), /nests more than 400 deep/],
])('explains mistake %#', (text, explanation) => {
  expect(faultIn(text)).toMatch(explanation);
});

test('aliases that multiply are refused', () => {
  const levels = Array.from({ length: 30 }, (_, level) => `- &a${level + 1} [*a${level}, *a${level}]`);
  expect(faultIn(['- &a0 x', ...levels].join('\n'))).toMatch(/more than 5 million values/);
});

test.each(['a: *hunter2', 'a: !hunter2 x', 'a: !hunter2{ x'])(
  'a fault in decrypted text does not quote it: %s',
  (text) => {
    expect(faultIn(text, true)).toMatch(/^f:1:\d+ YAML parsing failed(?!.*hunter2)/);
  },
);
