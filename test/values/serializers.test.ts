import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseCsv } from '../../engine/values/csv.js';
import { PlayError } from '../../engine/values/errors.js';
import { dumpJson, parseJson } from '../../engine/values/json.js';
import { Float } from '../../engine/values/model.js';
import { integer, toRepr } from '../../engine/values/python.js';
import { compileRegex, escapeRegex } from '../../engine/values/regex.js';
import { dumpYaml } from '../../engine/values/yaml-dump.js';
import { parseYaml } from '../../engine/values/yaml.js';

const RUNS = { seed: 3, numRuns: 500 };

const piece = fc.constantFrom(...' \n\t:#-?,[]{}()\'"\\|>&*!+^$.=~é😀', ' ', 'word', 'yes', '1', '0', '---', '<<', '%');
const text = fc.string({ unit: piece, maxLength: 40 });
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.constantFrom(null, true, false),
    fc.bigInt().map(integer),
    fc.double().map((number) => new Float(number)),
    fc.array(tie('value'), { maxLength: 4 }),
    fc.array(fc.tuple(text, tie('value')), { maxLength: 4 }).map((pairs) => new Map(pairs)),
  ),
}));

test('JSON reads back as it was written', () => {
  const style = fc.record({ indent: fc.constantFrom(undefined, 0, 4), ensureAscii: fc.boolean() });
  fc.assert(
    fc.property(value, style, (written, options) => {
      expect(toRepr(parseJson({ path: 'f', text: dumpJson(written, options) }))).toBe(toRepr(written));
    }),
    RUNS,
  );
});

test('YAML reads back as it was written', () => {
  const style = fc.record({
    indent: fc.constantFrom(2, 4),
    width: fc.constantFrom(10, 80),
    flow: fc.constantFrom('all', 'leaves', 'none'),
    scalarStyle: fc.constantFrom('', '', '|', '"'),
  });
  fc.assert(
    fc.property(fc.array(value, { minLength: 1, maxLength: 2 }), style, (written, options) => {
      const yaml = dumpYaml(written, { ...options, sortKeys: false });
      expect(toRepr(parseYaml({ path: 'f', text: yaml })), yaml).toBe(toRepr(written));
    }),
    RUNS,
  );
});

test('CSV reads back as it was written', () => {
  fc.assert(
    fc.property(fc.array(fc.array(text, { minLength: 1 })), (rows) => {
      const csv = rows.map((row) => row.map((field) => `"${field.replaceAll('"', '""')}"`).join(',')).join('\r\n');
      expect(parseCsv(csv)).toEqual(rows);
    }),
    RUNS,
  );
});

test('escaped text matches itself', () => {
  fc.assert(
    fc.property(text, (written) => {
      expect(compileRegex(escapeRegex(written)).fullmatch(written)?.groups).toEqual([written]);
    }),
    RUNS,
  );
});

test.each([
  ['YAML', (written) => parseYaml({ path: 'f', text: written })],
  ['JSON', (written) => parseJson({ path: 'f', text: written })],
  ['a regular expression', (written) => compileRegex(written).sub(written, written)],
])('any text read as %s gives a value or a PlayError', (_, read) => {
  const crashOf = (written) => {
    try {
      read(written);
    } catch (error) {
      if (!(error instanceof PlayError)) return error;
    }
    return undefined;
  };
  fc.assert(
    fc.property(text, (written) => {
      expect(crashOf(written)).toBeUndefined();
    }),
    RUNS,
  );
});
