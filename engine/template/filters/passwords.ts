import { cryptHash } from '../../values/crypt.js';
import type { Value } from '../../values/model.js';
import { toIndex } from '../../values/python-operators.js';
import { requireText } from '../../values/python-strings.js';
import { toText } from '../../values/python.js';
import { defineFilter } from '../library.js';
import { parseInteger } from './numbers.js';

const MOST_REMEMBERED = 10_000;

/** A hash is slow by design, and every host asks for the same ones. */
const remembered = new Map<string, string>();

function given<T>(value: Value | undefined, convert: (value: Value) => T): T | undefined {
  return value === undefined || value === null ? undefined : convert(value);
}

function count(value: Value): number {
  return toIndex(parseInteger(toText(value)) ?? value);
}

export const PASSWORD_FILTERS = {
  password_hash: defineFilter({
    summary:
      'A password hash for /etc/shadow: `sha512`, `sha256`, `md5` or `bcrypt`. Without a salt it differs each time.',
    parameters: ['hashtype?', 'salt?', 'salt_size?', 'rounds?', 'ident?'],
    run(value, [scheme = 'sha512', salt, saltSize, rounds, ident], evaluation) {
      const options = {
        salt: given(salt, toText),
        saltSize: given(saltSize, count),
        rounds: given(rounds, count),
        ident: given(ident, toText),
      };
      const make = (): string => cryptHash(requireText(value), toText(scheme), options);
      if (!options.salt) return evaluation.once(make);
      const key = JSON.stringify([requireText(value), toText(scheme), options]);
      if (remembered.size >= MOST_REMEMBERED) remembered.clear();
      return remembered.get(key) ?? remembered.set(key, make()).get(key)!;
    },
  }),
};
