import { TimeDelta } from '../../values/dates.js';
import { PlayError } from '../../values/errors.js';
import { Float, isInteger, type Value } from '../../values/model.js';
import { fixed } from '../../values/python-digits.js';
import { commonLog, exactLog, exactPower } from '../../values/python-math.js';
import { applySign, toIndex } from '../../values/python-operators.js';
import { integer, isTruthy, numberOf, toText } from '../../values/python.js';
import { Bytes } from '../bytes.js';
import { defineFilter } from '../library.js';
import { oneOf, requireNumber, wrongType } from './support.js';

const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
const PREFIXES = new Map([
  ['0b', 2],
  ['0o', 8],
  ['0x', 16],
]);

/** Digits of any script as 0 to 9. Unicode keeps each script's in order, in runs of ten. */
function withPlainDigits(text: string): string {
  return text.replace(/(?![0-9])\p{Nd}/gu, (digit) => {
    const code = digit.codePointAt(0)!;
    let first = code;
    while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first--;
    return String((code - first) % 10);
  });
}

/** Python's `float()`, or undefined where that raises. */
export function floatOf(value: Value): number | undefined {
  if (typeof value !== 'string' && !(value instanceof Bytes)) {
    const number = numberOf(value);
    return number === undefined ? undefined : Number(number);
  }
  const text = withPlainDigits(toText(value))
    .trim()
    .replace(/(?<=\d)_(?=\d)/g, '');
  if (DECIMAL.test(text)) return Number(text);
  if (/^[-+]?inf(?:inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  return /^[-+]?nan$/i.test(text) ? NaN : undefined;
}

/** Python's `int(text, base)`, or undefined where that raises. */
export function parseInteger(text: string, base = 10): number | bigint | undefined {
  if (base === 10 && /^\d{1,15}$/.test(text)) return Number(text);
  const [, sign, written] = /^([-+]?)([\da-z]+(?:_[\da-z]+)*)$/.exec(withPlainDigits(text).trim().toLowerCase()) ?? [];
  if (written === undefined || written.length > 4300) return undefined;
  const prefixed = PREFIXES.get(written.slice(0, 2));
  const radix = base || prefixed || 10;
  const digits = Array.from(written.slice(prefixed === radix ? 2 : 0).replaceAll('_', ''), (digit) =>
    parseInt(digit, radix),
  );
  if (digits.length === 0 || digits.some(Number.isNaN)) return undefined;
  const size = digits.reduce((sum, digit) => sum * BigInt(radix) + BigInt(digit), 0n);
  return integer(sign === '-' ? -size : size);
}

export function requireFloat(value: Value): number {
  const float = floatOf(value);
  if (float === undefined) throw wrongType(value, 'a number');
  return float;
}

function real(number: number): Float {
  if (!Number.isFinite(number)) throw new PlayError('math domain error');
  return new Float(number);
}

function roundWhole(whole: bigint, places: number): number | bigint {
  if (whole < 0n) return integer(-BigInt(roundWhole(-whole, places)));
  const unit = 10n ** BigInt(Math.max(-places, 0));
  const [units, twiceRest] = [whole / unit, (whole % unit) * 2n];
  return integer((twiceRest > unit || (twiceRest === unit && units % 2n === 1n) ? units + 1n : units) * unit);
}

/** No float has a digit further from the point. */
const MOST_PLACES = 330;

function roundToEven(value: Value, precision: number): Value {
  const places = Math.max(precision, -MOST_PLACES);
  if (!(value instanceof Float)) return roundWhole(BigInt(isInteger(value) ? value : requireNumber(value)), places);
  return Number.isFinite(value.value) && places <= MOST_PLACES ? new Float(Number(fixed(value.value, places))) : value;
}

export const NUMBER_FILTERS = {
  int: defineFilter({
    summary: 'A whole number, or `default` (0) if the value spells none.',
    parameters: ['default?', 'base?'],
    run(value, [fallback = 0, base = 10]) {
      if (isInteger(value)) return value;
      const exact = typeof value === 'string' ? parseInteger(value, toIndex(base)) : undefined;
      if (exact !== undefined) return exact;
      const float = floatOf(value) ?? NaN;
      return Number.isFinite(float) ? integer(BigInt(Math.trunc(float))) : fallback;
    },
  }),
  float: defineFilter({
    summary: 'A decimal number, or `default` (0.0) if the value spells none.',
    parameters: ['default?'],
    run(value, [fallback = new Float(0)]) {
      const float = floatOf(value);
      return float === undefined ? fallback : new Float(float);
    },
  }),
  abs: defineFilter({
    summary: 'A number without its sign.',
    run(value) {
      if (value instanceof TimeDelta) return value.micros < 0n ? new TimeDelta(-value.micros) : value;
      if (value instanceof Float) return new Float(Math.abs(value.value));
      return applySign(requireNumber(value) < 0 ? '-' : '+', value);
    },
  }),
  round: defineFilter({
    summary: 'Rounds to a number of places. `method` is `common` (halves go to even), `ceil` or `floor`.',
    parameters: ['precision?', 'method?'],
    run(value, [precision = 0, how = 'common']) {
      const method = oneOf('method', how, ['common', 'ceil', 'floor']);
      if (method === 'common' && precision === null) return integer(BigInt(fixed(real(requireNumber(value)).value, 0)));
      if (method === 'common') return roundToEven(value, toIndex(precision));
      const scale = Number(`1e${toIndex(precision)}`);
      return real(Math[method](requireNumber(value) * scale) / scale + 0);
    },
  }),
  log: defineFilter({
    summary: 'The logarithm: natural unless a base is given.',
    parameters: ['base?'],
    run(value, [base = new Float(Math.E)]) {
      const number = requireNumber(value);
      if (requireNumber(base) === 10) return real(commonLog(number));
      return real(exactLog(number) / real(exactLog(requireNumber(base))).value);
    },
  }),
  pow: defineFilter({
    summary: 'A number raised to a power, as a decimal number.',
    parameters: ['y'],
    run: (value, [power]) => real(exactPower(requireNumber(value), requireNumber(power))),
  }),
  root: defineFilter({
    summary: 'The square root, or the root of another degree.',
    parameters: ['base?'],
    run(value, [degree = 2]) {
      if (!isTruthy(degree)) throw new PlayError('division by zero');
      return real(
        degree === 2 ? Math.sqrt(requireNumber(value)) : exactPower(requireNumber(value), 1 / requireFloat(degree)),
      );
    },
  }),
};
