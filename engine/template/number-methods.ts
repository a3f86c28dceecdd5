import { PlayError } from '../values/errors.js';
import { Float, tuple, type Value } from '../values/model.js';
import { asFraction, isNegative } from '../values/python-digits.js';
import { checkTextLength } from '../values/python-limits.js';
import { bindMethod, method, type Methods } from '../values/python-methods.js';
import { toIndex } from '../values/python-operators.js';
import { requireText } from '../values/python-strings.js';
import { floatText, integer, isTruthy, iterate } from '../values/python.js';
import { Bytes } from './bytes.js';
import { oneOf } from './filters/support.js';

function inOrder(bytes: Buffer, order: Value): Buffer {
  return oneOf('byteorder', order, ['big', 'little']) === 'big' ? bytes : bytes.reverse();
}

function toBytes(whole: bigint, length: number, isSigned: boolean): Buffer {
  checkTextLength(length);
  if (BigInt[isSigned ? 'asIntN' : 'asUintN'](length * 8, whole) !== whole)
    throw new PlayError('int too big to convert');
  return Buffer.from(
    BigInt.asUintN(length * 8, whole)
      .toString(16)
      .padStart(length * 2, '0'),
    'hex',
  );
}

const binary = (whole: bigint): string => whole.toString(2).replace(/^[-0]/, '');

const INTEGER_METHODS: Methods<bigint> = {
  as_integer_ratio: method([], (whole) => tuple([integer(whole), 1])),
  bit_count: method([], (whole) => binary(whole).replaceAll('0', '').length),
  bit_length: method([], (whole) => binary(whole).length),
  conjugate: method([], integer),
  from_bytes: method(['bytes', 'byteorder?', 'signed?'], (_, [given, order = 'big', signed = false]) => {
    const bytes = inOrder(Buffer.from(iterate(given).map(toIndex)), order);
    return integer(
      BigInt[isTruthy(signed) ? 'asIntN' : 'asUintN'](bytes.length * 8, BigInt(`0x0${bytes.toString('hex')}`)),
    );
  }),
  is_integer: method([], () => true),
  to_bytes: method(
    ['length?', 'byteorder?', 'signed?'],
    (whole, [length = 1, order = 'big', signed = false]) =>
      new Bytes(inOrder(toBytes(whole, toIndex(length), isTruthy(signed)), order)),
  ),
};

function floatHex(float: number): string {
  if (!Number.isFinite(float)) return floatText(float);
  const [bits = 0n] = new BigUint64Array(Float64Array.of(Math.abs(float)).buffer);
  const [exponent, fraction] = [Number(bits >> 52n), BigInt.asUintN(52, bits).toString(16).padStart(13, '0')];
  const power = Math.max(exponent, 1) - 1023;
  const size = float === 0 ? '0.0p+0' : `${Math.sign(exponent)}.${fraction}p${power < 0 ? '' : '+'}${power}`;
  return `${isNegative(float) ? '-' : ''}0x${size}`;
}

function fromHex(text: string): Float {
  const parts = /^([-+]?)(?:0x)?(?=\.?[\da-f])([\da-f]*)\.?([\da-f]*)(?:p([-+]?\d+))?$/i.exec(text.trim());
  if (!parts) throw new PlayError('invalid hexadecimal floating-point string');
  const [, sign, whole = '', fraction = '', power = '0'] = parts;
  return new Float(
    ((Number(`${sign}1`) * Number(`0x${whole}${fraction}`)) / 16 ** fraction.length) * 2 ** Number(power),
  );
}

const FLOAT_METHODS: Methods<number> = {
  as_integer_ratio: method([], (float) => {
    if (!Number.isFinite(float)) throw new PlayError(`cannot convert ${floatText(float)} to integer ratio`);
    const [whole, halvings] = asFraction(float);
    return tuple([integer(whole), integer(1n << halvings)]);
  }),
  conjugate: method([], (float) => new Float(float)),
  fromhex: method(['string'], (_, [text]) => fromHex(requireText(text))),
  hex: method([], floatHex),
  is_integer: method([], Number.isInteger),
};

/** `number.name` */
export function numberAttribute(number: number | bigint | boolean | Float, name: string): Value | undefined {
  if (number instanceof Float) {
    if (name === 'real' || name === 'imag') return name === 'real' ? number : new Float(0);
    return bindMethod(FLOAT_METHODS, number.value, name);
  }
  if (name === 'real' || name === 'numerator') return integer(BigInt(number));
  if (name === 'imag' || name === 'denominator') return Number(name === 'denominator');
  return bindMethod(INTEGER_METHODS, BigInt(number), name);
}
