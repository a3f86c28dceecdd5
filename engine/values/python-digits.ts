/** A finite float as exactly `whole / 2 ** halvings`. */
export function asFraction(number: number): [whole: bigint, halvings: bigint] {
  let [whole, halvings] = [number, 0n];
  for (; !Number.isInteger(whole); halvings++) whole *= 2;
  return [BigInt(whole), halvings];
}

/** `size * 10 ** shift`, rounded half to even from the float's exact value. JavaScript's `toFixed` rounds ties up. */
function scaled(size: number, shift: number): bigint {
  const [whole, halvings] = asFraction(size);
  const numerator = whole * 10n ** BigInt(Math.max(shift, 0));
  const denominator = (10n ** BigInt(Math.max(-shift, 0))) << halvings;
  const [quotient, twiceRest] = [numerator / denominator, (numerator % denominator) * 2n];
  return twiceRest > denominator || (twiceRest === denominator && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

export function isNegative(number: number | bigint): boolean {
  return number < 0 || Object.is(number, -0);
}

/** A finite float as `%.Nf` writes it. Negative `places` round to tens, hundreds and so on. */
export function fixed(number: number, places: number): string {
  const sign = isNegative(number) ? '-' : '';
  const rounded = scaled(Math.abs(number), places);
  if (places <= 0) return sign + String(rounded * 10n ** BigInt(-places));
  const digits = String(rounded).padStart(places + 1, '0');
  return `${sign}${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

/** The first `count` significant digits of a size, and the power of ten of the first. */
function significant(size: number, count: number): { digits: string; exponent: number } {
  const exponent = Number(size.toExponential(20).split('e')[1]);
  const digits = String(scaled(size, count - 1 - exponent)).padStart(count, '0');
  return { digits: digits.slice(0, count), exponent: exponent + digits.length - count };
}

/** A size as `%.Ne` writes it. */
export function scientific(size: number, places: number): string {
  const { digits, exponent } = significant(size, places + 1);
  const power = String(Math.abs(exponent)).padStart(2, '0');
  return `${digits[0]}${places > 0 ? '.' : ''}${digits.slice(1)}e${exponent < 0 ? '-' : '+'}${power}`;
}

/** A size as `%#.Ng` writes it, trailing zeros included. It turns scientific at `10 ** limit`. */
export function general(size: number, count: number, limit = count): string {
  const { exponent } = significant(size, count);
  return exponent < -4 || exponent >= limit ? scientific(size, count - 1) : fixed(size, count - 1 - exponent);
}
