import { PlayError } from './errors.js';
import { Float, Tuple, tuple, typeName, type Value } from './model.js';
import { isNegative } from './python-digits.js';
import { percentFormat } from './python-format.js';
import { checkListLength, checkTextLength } from './python-limits.js';
import { exactPower, nearestFloat } from './python-math.js';
import { defined, type Operator, PythonObject } from './python-objects.js';
import { integer, lengthOf, numberOf } from './python.js';

const MOST_BITS = 1_000_000;

/** Python's `a OP b`. */
export function operate(operator: Operator, a: Value, b: Value): Value {
  const x = numberOf(a);
  const y = numberOf(b);
  if (x !== undefined && y !== undefined) {
    if (
      operator === '/' &&
      !(a instanceof Float || b instanceof Float) &&
      (typeof x === 'bigint' || typeof y === 'bigint')
    ) {
      return new Float(ratioOf(BigInt(x), BigInt(y)));
    }
    if (a instanceof Float || b instanceof Float || operator === '/' || (operator === '**' && y < 0)) {
      return new Float(onFloats(operator, toFloat(x), toFloat(y)));
    }
    return onIntegers(operator, x, y);
  }
  const result =
    onSequences(operator, defined(a), defined(b)) ??
    (a instanceof PythonObject ? a.operate?.(operator, b, false) : undefined) ??
    (b instanceof PythonObject ? b.operate?.(operator, a, true) : undefined);
  if (result !== undefined) return result;
  throw mismatch(operator, a, b);
}

function mismatch(operator: Operator, a: Value, b: Value): PlayError {
  const [left, right] = [typeName(a), typeName(b)];
  const hasText = left === 'str' || right === 'str';
  const hint = hasText ? 'Join text with ~, or turn it into a number with | int.' : undefined;
  return operator === '+' && (left === 'str' || Array.isArray(a))
    ? new PlayError(`can only concatenate ${left} (not "${right}") to ${left}`, { hint })
    : new PlayError(`unsupported operand type(s) for ${operator}: '${left}' and '${right}'`, { hint });
}

/** Python's `-value` and `+value`. */
export function applySign(sign: '-' | '+', value: Value): Value {
  if (value instanceof Float) return sign === '-' ? new Float(-value.value) : value;
  if (numberOf(value) !== undefined) return operate(sign, 0, value);
  const scaled = value instanceof PythonObject ? value.operate?.('*', sign === '-' ? -1 : 1, false) : undefined;
  if (scaled !== undefined) return scaled;
  throw new PlayError(`bad operand type for unary ${sign}: '${typeName(defined(value))}'`);
}

function toFloat(number: number | bigint): number {
  if (typeof number === 'number') return number;
  if (Number.isFinite(Number(number))) return Number(number);
  throw new PlayError('int too large to convert to float');
}

function checkDivisor(divisor: number | bigint): void {
  if (Number(divisor) === 0) throw new PlayError('division by zero');
}

function ratioOf(x: bigint, y: bigint): number {
  checkDivisor(y);
  const ratio = nearestFloat(x, y);
  if (!Number.isFinite(ratio)) throw new PlayError('integer division result too large for a float');
  return ratio;
}

/** The remainder that takes the divisor's sign. */
function modulo(x: number, y: number): number {
  const rest = x % y;
  if (rest === 0) return y < 0 ? -0 : 0;
  return rest < 0 === y < 0 ? rest : rest + y;
}

function onFloats(operator: Operator, x: number, y: number): number {
  if (operator === '+') return x + y;
  if (operator === '-') return x - y;
  if (operator === '*') return x * y;
  if (operator === '**') return power(x, y);
  checkDivisor(y);
  if (operator === '/') return x / y;
  return operator === '%' ? modulo(x, y) : Math.round((x - modulo(x, y)) / y) || (isNegative(x / y) ? -0 : 0);
}

function power(x: number, y: number): number {
  if (y < 0) checkDivisor(x);
  const result = exactPower(x, y);
  if (Number.isFinite(result) || !Number.isFinite(x) || !Number.isFinite(y)) return result;
  throw new PlayError(Number.isNaN(result) ? 'The power is a complex number' : 'Numerical result out of range');
}

function onIntegers(operator: Exclude<Operator, '/'>, x: number | bigint, y: number | bigint): number | bigint {
  if (typeof x === 'number' && typeof y === 'number' && operator !== '**' && operator !== '//') {
    const result = onFloats(operator, x, y);
    if (Number.isSafeInteger(result)) return result + 0; // Adding zero clears a negative zero.
  }
  return integer(onBigIntegers(operator, BigInt(x), BigInt(y)));
}

function onBigIntegers(operator: Exclude<Operator, '/'>, x: bigint, y: bigint): bigint {
  if (operator === '+') return x + y;
  if (operator === '-') return x - y;
  if (operator === '*' || operator === '**') {
    const bits = (number: bigint): number => (number < 0n ? -number : number).toString(2).length - 1;
    if ((operator === '*' ? bits(x) + bits(y) : bits(x) * Number(y)) > MOST_BITS) {
      throw new PlayError('The number would be larger than the limit of a million bits');
    }
    return operator === '*' ? x * y : x ** y;
  }
  checkDivisor(y);
  const rest = ((x % y) + y) % y;
  return operator === '%' ? rest : (x - rest) / y;
}

function onSequences(operator: Operator, a: Value, b: Value): Value | undefined {
  if (operator === '%') return typeof a === 'string' ? percentFormat(a, b) : undefined;
  if (operator === '*') return repeat(a, b) ?? repeat(b, a);
  if (operator !== '+') return undefined;
  if (typeof a === 'string' && typeof b === 'string') {
    checkTextLength(a.length + b.length);
    return a + b;
  }
  if (!Array.isArray(a) || !Array.isArray(b) || a instanceof Tuple !== b instanceof Tuple) return undefined;
  checkListLength(a.length + b.length);
  return sameKind(a, a.concat(b));
}

function repeat(sequence: Value, count: Value): Value | undefined {
  if (count instanceof Float || numberOf(count) === undefined) return undefined;
  const times = Math.max(0, Number(count));
  if (typeof sequence === 'string') {
    checkTextLength(sequence.length * times);
    return sequence.repeat(times);
  }
  if (!Array.isArray(sequence)) return undefined;
  const length = sequence.length * times;
  checkListLength(length);
  return sameKind(
    sequence,
    Array.from({ length }, (_, index) => sequence[index % sequence.length]!),
  );
}

function sameKind(model: Value[], items: Value[]): Value[] {
  return model instanceof Tuple ? tuple(items) : items;
}

/** A value where Python needs an `int`, such as an index or a width. */
export function toIndex(value: Value): number {
  if (value instanceof Float || numberOf(value) === undefined) {
    throw new PlayError(`'${typeName(defined(value))}' object cannot be interpreted as an integer`);
  }
  return Number(value);
}

/** Python's `sequence[start:stop:step]`, or `undefined` for a value that cannot be sliced. */
export function slice(sequence: Value, start: Value, stop: Value, step: Value = null): Value | undefined {
  if (typeof sequence === 'string') {
    if (step !== null || lengthOf(sequence) < sequence.length)
      return sliceItems([...sequence], start, stop, step).join('');
    return sequence.slice(toIndex(start ?? 0), toIndex(stop ?? sequence.length));
  }
  if (sequence instanceof PythonObject) return sequence.part?.((text) => slice(text, start, stop, step)!);
  return Array.isArray(sequence) ? sameKind(sequence, sliceItems(sequence, start, stop, step)) : undefined;
}

function sliceItems<T>(items: readonly T[], start: Value, stop: Value, step: Value): T[] {
  const stride = step === null ? 1 : toIndex(step);
  if (stride === 0) throw new PlayError('slice step cannot be zero');
  const [lowest, highest] = stride > 0 ? [0, items.length] : [-1, items.length - 1];
  const bound = (given: Value, otherwise: number): number => {
    if (given === null) return otherwise;
    const index = toIndex(given);
    return Math.min(highest, Math.max(lowest, index < 0 ? index + items.length : index));
  };
  const end = bound(stop, stride > 0 ? highest : lowest);
  const taken: T[] = [];
  for (let at = bound(start, stride > 0 ? lowest : highest); stride > 0 ? at < end : at > end; at += stride) {
    taken.push(items[at]!);
  }
  return taken;
}
