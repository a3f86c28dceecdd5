import { PlayError } from '../../values/errors.js';
import { isInteger, type Value } from '../../values/model.js';
import { requireText } from '../../values/python-strings.js';
import { integer, isIterable, iterate } from '../../values/python.js';
import { Random } from '../../values/random.js';
import { defineFilter, type Evaluation } from '../library.js';
import { isOn, wrongType } from './support.js';

function drawn(evaluation: Evaluation, seed: Value, draw: (random: Random) => Value): Value {
  return seed === null ? evaluation.once(() => draw(new Random(null))) : draw(new Random(seed));
}

function whole(value: Value): bigint {
  if (!isInteger(value)) throw wrongType(value, 'a whole number');
  return BigInt(value);
}

function inRange(random: Random, start: bigint, end: bigint, step: bigint): Value {
  const count = (end - start + step + (step > 0n ? -1n : 1n)) / step;
  if (count <= 0n) throw new PlayError(`there is no number from ${start} up to ${end}`);
  return integer(start + step * random.below(count));
}

export const RANDOM_FILTERS = {
  random: defineFilter({
    summary: 'A random item of a list, or a random number below this one. A `seed` makes it repeatable.',
    parameters: ['start?', 'step?', 'seed?'],
    run: (value, [start, step, seed = null], evaluation) =>
      drawn(evaluation, seed, (random) => {
        if (isInteger(value)) return inRange(random, whole(start || 0), BigInt(value), whole(step || 1));
        if (isOn(start) || isOn(step)) throw new PlayError('start and step apply only to a number');
        return random.choice(iterate(value));
      }),
  }),
  shuffle: defineFilter({
    summary: 'The items in random order. A `seed` makes it repeatable.',
    parameters: ['seed?'],
    run: (value, [seed], evaluation) =>
      isIterable(value)
        ? drawn(evaluation, isOn(seed) ? seed! : null, (random) => random.shuffled(iterate(value)))
        : value,
  }),
  'community.general.random_mac': defineFilter({
    summary: 'Completes a prefix such as `52:54:00` to a random MAC address.',
    parameters: ['seed?'],
    run(value, [seed = null], evaluation) {
      const pairs = requireText(value).toLowerCase().split(':').filter(Boolean);
      if (pairs.length > 5 || !pairs.every((pair) => /^[\da-f]{2}$/.test(pair))) {
        throw new PlayError('expected up to five pairs of hexadecimal digits, separated by colons');
      }
      return drawn(evaluation, seed, (random) => {
        const digits = (16n ** 9n + random.below(16n ** 10n - 16n ** 9n)).toString(16);
        return requireText(value).toLowerCase() + digits.slice(0, 2 * (6 - pairs.length)).replace(/../g, ':$&');
      });
    },
  }),
};
