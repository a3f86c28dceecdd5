import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { PlayError } from '../../engine/values/errors.js';
import { compileByteRegex } from '../../engine/values/regex-bytes.js';
import { compileRegex } from '../../engine/values/regex.js';

function unlessRefused(run, refusal) {
  try {
    return run();
  } catch (error) {
    if (error instanceof PlayError) return refusal;
    throw error;
  }
}

/** In the form that record-regex.py prints. */
function answers(pattern, text, replacement) {
  const regex = compileRegex(pattern);
  const matches = [regex.search(text), regex.match(text), regex.fullmatch(text)].map((match) => match?.groups);
  return [...matches, regex.findall(text), regex.split(text), unlessRefused(() => regex.sub(replacement, text), null)];
}

test("random patterns give Python's answers", () => {
  const lines = readFileSync(new URL('regex.jsonl', import.meta.url), 'utf8')
    .trimEnd()
    .split('\n');
  expect(lines.length).toBeGreaterThan(1000);
  for (const line of lines) {
    const given = JSON.parse(line).slice(0, 3);
    expect(JSON.stringify([...given, unlessRefused(() => answers(...given), 'error')])).toBe(line);
  }
});

test.each([
  ['(<)?a(?(1)>|$)', '<a> <a a', ['<', '']],
  ['(?:(a)|b)\\1', 'aa b', ['a']],
  ['(a*)+', 'aa', ['', '']],
  ['(?:(a)|(b))+', 'ab', [['a', 'b']]],
  ['.*?', 'ab', ['', 'a', '', 'b', '']],
  ['(?<=(.){2})c', 'abc', ['b']],
  ['(?:a|ab){2}+c', 'abac', []],
  ['(?>(?:a|ab){2})c', 'abac', ['abac']],
  ['(?i)[a-z]+', 'ıİſ\u212a', ['ıİſ\u212a']],
  ['(?i:é)é', 'Éé ÉÉ', ['Éé']],
  ['\\N{em dash}|\\N{LF}|\\N{HANGUL SYLLABLE GA}', '-—\n가', ['—', '\n', '가']],
])('%s finds what Python finds', (pattern, text, found) => {
  expect(compileRegex(pattern).findall(text)).toEqual(found);
});

test.each([
  ['(?<=a|bc)', 'look-behind requires fixed-width pattern'],
  ['(?(2)a)(b)', 'invalid group reference 2'],
  ['(a)(?(1)a|b|c)', 'more than two branches'],
  ['\\N{NO SUCH}', "undefined character name 'NO SUCH'"],
  ['a{4294967295}', 'too large'],
  ['\\400', 'bad escape'],
  ['(?i-i:a)', 'turned on and off'],
  ['('.repeat(201), 'nests more than 200 deep'],
])('a faulty pattern is refused with its cause (%#)', (pattern, cause) => {
  expect(() => compileRegex(pattern)).toThrow(cause);
});

test.each([
  ['(?:(a)|b)*', 1_000_000],
  ['(a|bc)*', 6_000_000],
])('%s takes in a long text whole', (pattern, length) => {
  expect(compileRegex(pattern).match('a'.repeat(length))?.end).toBe(length);
});

test('a pattern for bytes gives classes and case to ASCII alone', () => {
  expect(compileByteRegex('(?i)^\\w+$|É|^a.$').search('aé')).toBeUndefined();
  expect(compileByteRegex('é=(..)').search('àé=ü')).toEqual({ start: 1, end: 4, groups: ['é=ü', 'ü'] });
  expect(() => compileByteRegex('\\u00e9')).toThrow('a pattern for bytes');
});

test('alternatives that overlap are not tried twice', () => {
  expect(compileRegex('^(\\w|\\d)+$').search(`${'1'.repeat(100)}!`)).toBeUndefined();
});
