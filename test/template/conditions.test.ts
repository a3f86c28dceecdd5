import { expect, test } from 'vitest';
import { checkCondition, evaluateWritten, withVariables } from '../../engine/template/index.js';
import { toJs } from '../../engine/values/convert.js';
import { trust } from '../../engine/values/model.js';
import { contextOf } from './support.js';

const VARIABLES = `{n: 1, s: abc, names: [abc], check: n == 1, a_sent_by_host: 5, half: {bad: "{{ nope }}"}}`;
const FROM_A_HOST = {
  code: '7 * 6 == 42',
  quotes: "x' == 'x' or '",
  braces: '{{ 7 * 6 }}',
  word: 'sent_by_host',
  digits: '12',
  path: 'names[0]',
  empty: '',
};
const context = withVariables(contextOf(VARIABLES), new Map(Object.entries(FROM_A_HOST)));

test.each([
  ['n == 1', true],
  ['names', true],
  ['names[1:]', false],
  ['', true],
  ["'a\\nb' | length == 3", true],
  ['{{ n == 2 }}', false],
  ['{{ {"a": {"b": n}} }}', true],
  ['{{ check }}', true],
  ['not ({{ check }})', false],
  ['{{ n }} == 1', true],
  ['{{ n }} == {{ n + 1 }}', false],
  ['{{ names }} | length == 1', true],
  ['{{ digits }} > 9', true],
  ["'{{ s }}' in names", true],
  ["'{{ names[0] | replace('a', 'b') }}' == 'bbc'", true],
  ['a_{{ word }} is defined', true],
  ['{% if n %}false{% endif %}', false],
  ['{{ empty }}', false],
  ["'{{ quotes }}' == 'y'", false],
  ["'{{ braces }}' == '42'", false],
])('%j is %s', async (text, expected) => {
  expect(await checkCondition(trust(text), context)).toBe(expected);
});

test.each(['{{ code }}', '{{ code }} and n', '{{ word }}', '{% if n %}{{ code }}{% endif %}', '{{ braces }}'])(
  '%j does not evaluate what a host sent',
  async (text) => {
    await expect(checkCondition(trust(text), context)).rejects.toThrow('untrusted');
  },
);

test.each([
  ["vars_say_no | default('No')", /\| bool/],
  ['"n == 2"', /stray quotes/],
])('%j is refused unless broken conditionals are allowed', async (text, hint) => {
  await expect(checkCondition(text, context)).rejects.toMatchObject({ hint: expect.stringMatching(hint) });
  const lenient = contextOf(VARIABLES, { env: { ANSIBLE_ALLOW_BROKEN_CONDITIONALS: 'true' } });
  expect(await checkCondition(text, lenient)).toBe(true);
});

test("debug's var follows a computed name, but not computed code", async () => {
  expect(await evaluateWritten('n + 1', context)).toBe(2);
  expect(await evaluateWritten(trust("{{ 'a_' ~ word }}"), context)).toBe(5);
  expect(await evaluateWritten(trust('a_{{ word }}'), context)).toBe(5);
  expect(await evaluateWritten(trust('{{ path }}'), context)).toBe('abc');
  await expect(evaluateWritten(trust('{{ code }}'), context)).rejects.toThrow('untrusted');
});

test("debug's var can show why a part is missing", async () => {
  expect(toJs(await evaluateWritten('half', context, undefined, (reason) => reason))).toEqual({
    bad: "'nope' is undefined",
  });
});
