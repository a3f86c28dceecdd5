// JavaScript's powers and logarithms can be off in the last digit, where the C library under Python rounds correctly.
// These work in fixed point, with far more bits than a float has, and round once.
import { asFraction } from './python-digits.js';

const BITS = 160n;
const ONE = 1n << BITS;
const LARGEST_EXACT_POWER = 400;

/** The float nearest to a fraction. */
export function nearestFloat(numerator: bigint, denominator: bigint): number {
  return Number(`${(numerator * 10n ** 400n) / denominator}e-400`);
}

/** The natural logarithm of a fixed-point number from 1 to 2. */
function logNearOne(number: bigint): bigint {
  const ratio = ((number - ONE) << BITS) / (number + ONE);
  const square = (ratio * ratio) >> BITS;
  let sum = 0n;
  for (let [term, odd] = [ratio, 1n]; term > 0n; term = (term * square) >> BITS, odd += 2n) sum += term / odd;
  return 2n * sum;
}

let logOfTwo: bigint | undefined;
const ln2 = (): bigint => (logOfTwo ??= logNearOne(2n * ONE));

function fixedLog(positive: number): bigint {
  const [whole, halvings] = asFraction(positive);
  const doublings = BigInt(whole.toString(2).length - 1);
  return logNearOne((whole << BITS) >> doublings) + (doublings - halvings) * ln2();
}

function floatExp(power: bigint): number {
  const [doublings, rest] = [power / ln2(), power % ln2()];
  let sum = 0n;
  for (let [term, count] = [ONE, 1n]; term !== 0n; term = (term * rest) / (ONE * count++)) sum += term;
  return doublings < 0n ? nearestFloat(sum, ONE << -doublings) : nearestFloat(sum << doublings, ONE);
}

/** `base ** power` */
export function exactPower(base: number, power: number): number {
  const rough = base ** power;
  if (![base, power, rough].every(Number.isFinite) || rough === 0 || base === 0) return rough;
  if (!Number.isInteger(power) || Math.abs(power) > LARGEST_EXACT_POWER) {
    const [whole, halvings] = asFraction(power);
    return Math.sign(rough) * floatExp((fixedLog(Math.abs(base)) * whole) >> halvings);
  }
  const [[whole, halvings], times] = [asFraction(base), BigInt(Math.abs(power))];
  const [top, bottom] = [whole ** times, 1n << (halvings * times)];
  return power < 0 ? nearestFloat(bottom, top) : nearestFloat(top, bottom);
}

/** The natural logarithm. */
export function exactLog(number: number): number {
  return number > 0 && Number.isFinite(number) ? nearestFloat(fixedLog(number), ONE) : Math.log(number);
}

/** The C library's `log10`, which is not correctly rounded: it adds the logarithms of the fraction and of the power of two. */
export function commonLog(number: number): number {
  if (!(number > 0 && Number.isFinite(number))) return Math.log10(number);
  const [whole, halvings] = asFraction(number);
  const doublings = whole.toString(2).length - Number(halvings) - Number(number >= 1);
  const [high, low] = [0.30102999566361177, 3.694239077158931e-13];
  return doublings * low + Math.LOG10E * exactLog(number / 2 ** doublings) + doublings * high;
}
