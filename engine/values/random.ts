import { hash, randomBytes } from 'node:crypto';
import { PlayError } from './errors.js';
import { typeName, type Value } from './model.js';
import { numberOf } from './python.js';

const STATE_SIZE = 624;
const HASH_MODULUS = (1n << 61n) - 1n;

/** Python's `hash()` of a float, as an unsigned number. */
function floatHash(float: number): bigint {
  let [whole, halvings] = [Math.abs(float), 0];
  for (; !Number.isInteger(whole); halvings++) whole *= 2;
  const size = (BigInt(whole) << BigInt(61 - (halvings % 61))) % HASH_MODULUS;
  return BigInt.asUintN(64, float >= 0 ? size : size === 1n ? -2n : -size);
}

function seedNumber(seed: Value): bigint {
  if (seed === null) return BigInt(`0x${randomBytes(32).toString('hex')}`);
  if (typeof seed === 'string') return BigInt(`0x${Buffer.from(seed).toString('hex')}${hash('sha512', seed)}`);
  const number = numberOf(seed);
  if (number === undefined || !Number.isFinite(Number(number))) {
    throw new PlayError(`A seed must be text or a number, not ${typeName(seed)}`);
  }
  if (typeof seed === 'object') return floatHash(Number(number));
  return BigInt(number < 0 ? -number : number);
}

/** The Mersenne Twister, seeded and drawn from as Python's `random.Random` is, so that a seed gives Ansible's choice. */
export class Random {
  private readonly state = new Uint32Array(STATE_SIZE);
  private index = 0;

  /** A `null` seed is a fresh one. */
  constructor(seed: Value) {
    const key: number[] = [];
    for (let rest = seedNumber(seed); rest > 0n || key.length === 0; rest >>= 32n) key.push(Number(rest & 0xffffffffn));

    const { state } = this;
    const spread = (at: number, factor: number): number => Math.imul(state[at - 1]! ^ (state[at - 1]! >>> 30), factor);
    state[0] = 19650218;
    for (let at = 1; at < STATE_SIZE; at++) state[at] = spread(at, 1812433253) + at;
    const keyRounds = Math.max(STATE_SIZE, key.length);
    for (let round = 0; round < keyRounds + STATE_SIZE - 1; round++) {
      const at = (round % (STATE_SIZE - 1)) + 1;
      const word = round % key.length;
      if (round < keyRounds) state[at] = (state[at]! ^ spread(at, 1664525)) + key[word]! + word;
      else state[at] = (state[at]! ^ spread(at, 1566083941)) - at;
      if (at === STATE_SIZE - 1) state[0] = state[at]!;
    }
    state[0] = 0x80000000;
  }

  private word(): number {
    const { state, index } = this;
    this.index = (index + 1) % STATE_SIZE;
    const joined = (state[index]! & 0x80000000) | (state[this.index]! & 0x7fffffff);
    let word = (state[index] = state[(index + 397) % STATE_SIZE]! ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0));
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return (word ^ (word >>> 18)) >>> 0;
  }

  /** A whole number from 0 up to, but not including, a positive limit. */
  below(limit: bigint): bigint {
    const bits = limit.toString(2).length;
    for (;;) {
      let drawn = 0n;
      for (let done = 0; done < bits; done += 32) {
        drawn |= BigInt(this.word() >>> Math.max(0, 32 - (bits - done))) << BigInt(done);
      }
      if (drawn < limit) return drawn;
    }
  }

  choice<T>(items: readonly T[]): T {
    if (items.length === 0) throw new PlayError('Cannot choose from an empty sequence');
    return items[Number(this.below(BigInt(items.length)))]!;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let at = result.length - 1; at > 0; at--) {
      const other = Number(this.below(BigInt(at + 1)));
      [result[at], result[other]] = [result[other]!, result[at]!];
    }
    return result;
  }
}
