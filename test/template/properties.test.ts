import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate, renderSource } from '../../engine/template/index.js';
import { PlayError } from '../../engine/values/errors.js';
import { parseLiteral } from '../../engine/values/literal.js';
import { Float, type Value } from '../../engine/values/model.js';
import { toRepr } from '../../engine/values/python.js';
import { contextOf } from './support.js';

const RUNS = { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 2000) };
const context = contextOf('{a: [1, "{{ b }}"], b: {a: x}, s: text}');

const WORDS = String.raw`a b s 1 0 2.5 'x' "\x" ' ( ) [ ] { } , : . | ~ + - * ** / // % = == < not in is if else and none
  r/a/ range loop caller super self default length append format items as import with context scoped recursive é #`;
const TAGS = `if elif else endif for endfor set endset macro endmacro call endcall block endblock filter endfilter with
  endwith switch case default endswitch raw endraw include import from extends print autoescape endautoescape break`;
const oneOf = (words: string) => fc.constantFrom(...words.split(/\s+/));
const code = fc.array(oneOf(WORDS), { maxLength: 6 }).map((words) => words.join(' '));
const piece = fc.oneof(
  code.map((text) => `{{ ${text} }}`),
  fc.tuple(oneOf(TAGS), code).map(([tag, text]) => `{% ${tag} ${text} %}`),
  oneOf(TAGS).map((tag) => `{% ${tag} %}`),
  fc.constantFrom(
    '{% if a %}',
    '{% for a in a %}',
    '{% switch s %}',
    '{% case 1 %}',
    '{% macro a(b) %}',
    '{% block a %}',
  ),
  oneOf('{{ }} {% %} {# #} {%- -%} text'),
);

const outcomeOf = (work: Promise<unknown>) =>
  work.then(
    () => 'fine',
    (error) => (error instanceof PlayError ? 'fine' : error),
  );

test('any mix of tags renders or is refused with a PlayError', () =>
  fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 5 }), async (pieces) => {
      expect(await outcomeOf(renderSource({ path: 't.j2', text: pieces.join('') }, context))).toBe('fine');
    }),
    RUNS,
  ));

test('any mix of tokens evaluates or is refused with a PlayError', () =>
  fc.assert(
    fc.asyncProperty(fc.oneof(code, fc.string({ unit: 'binary' })), async (text) => {
      expect(await outcomeOf(evaluate(text, context))).toBe('fine');
    }),
    RUNS,
  ));

const { value } = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, true, false),
    fc.integer(),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => new Float(number)),
    fc.string({ unit: 'binary' }),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.array(fc.tuple(fc.string(), tie('value')), { maxLength: 3 }).map((pairs) => new Map(pairs)),
  ),
}));

test("a value's repr reads back as that value", () =>
  fc.assert(
    fc.asyncProperty(value, async (original) => {
      expect(await evaluate(toRepr(original), context)).toEqual(original);
      expect(parseLiteral(toRepr(original))).toEqual(original);
    }),
    { ...RUNS, numRuns: 300 },
  ));

test.each(['', 'web1', '010', '1.2.3', 'true', '[1', '1 + 1', "{'a'}", '['.repeat(10_000)])(
  'text that is no literal stays unread: case %#',
  (text) => {
    expect(parseLiteral(text)).toBeUndefined();
  },
);
