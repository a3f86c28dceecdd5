import { PlayError } from '../../values/errors.js';
import { fixed } from '../../values/python-digits.js';
import { integer, toText } from '../../values/python.js';
import { defineFilter } from '../library.js';
import { requireFloat } from './numbers.js';
import { isOn, requireNumber } from './support.js';

const LETTERS = 'BKMGTPEZY';
const PREFIXES = ['', 'kilo', 'mega', 'giga', 'tera', 'peta', 'exa', 'zetta', 'yotta'];

function powerOfUnit(unit: string, bits: boolean): number {
  const power = LETTERS.indexOf(unit[0]!.toUpperCase());
  const [symbol, word] = [LETTERS[power]! + (bits ? 'b' : 'B'), PREFIXES[power]! + (bits ? 'bit' : 'byte')];
  if (power >= 0 && (unit.length === 1 || (power > 0 && unit === symbol) || unit.toLowerCase() === word)) return power;
  throw new PlayError(`'${unit}' is not a unit of ${bits ? 'bits, such as Kb or Mb' : 'bytes, such as KB or MB'}`);
}

export const SIZE_FILTERS = {
  human_readable: defineFilter({
    summary: 'A number of bytes or bits as text such as `1.50 MB`.',
    parameters: ['isbits?', 'unit?'],
    run(value, [bits, unit = null]) {
      const size = requireNumber(value);
      const fits = (letter: string, power: number): boolean =>
        unit === null ? size >= 1024 ** power : toText(unit).toUpperCase() === letter;
      const power = Math.max([...LETTERS].findLastIndex(fits), 0);
      const [letter, word] = isOn(bits) ? ['b', 'bits'] : ['B', 'Bytes'];
      return `${fixed(size / 1024 ** power, 2)} ${power === 0 ? word : LETTERS[power] + letter}`;
    },
  }),
  human_to_bytes: defineFilter({
    summary: 'Text such as `1.5 MB` as a number of bytes or bits.',
    parameters: ['default_unit?', 'isbits?'],
    run(value, [usualUnit = null, bits]) {
      const match = /^(\d+(?:\.\d+)?|\.\d+)\s*([a-z]+)?\s*$/i.exec(toText(value));
      if (!match) throw new PlayError(`'${toText(value)}' is not a size such as 10M`);
      const unit = match[2] ?? (usualUnit === null ? 'B' : toText(usualUnit));
      return integer(BigInt(fixed(Number(match[1]) * 1024 ** powerOfUnit(unit, isOn(bits)), 0)));
    },
  }),
  filesizeformat: defineFilter({
    summary: 'A number of bytes as text such as `1.5 MB`, or `1.4 MiB` with `binary`.',
    parameters: ['binary?'],
    run(value, [binary]) {
      const size = requireFloat(value);
      const base = isOn(binary) ? 1024 : 1000;
      if (size < base) return size === 1 ? '1 Byte' : `${Math.trunc(size)} Bytes`;
      const power = [...LETTERS].findLastIndex((_, at) => size >= base ** at);
      const unit = isOn(binary) ? `${LETTERS[power]}iB` : `${LETTERS[power]}B`.replace('K', 'k');
      return `${fixed(size / base ** power, 1)} ${unit}`;
    },
  }),
};
