import type { Range } from './regex-tree.js';

const ASCII_LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
/** The dotted and dotless i, the long s and the kelvin sign. */
const KIN_OF_ASCII = '\u0130\u0131\u017f\u212a';
/** No later character has a case. */
const LAST_CASED = 0x1e943;

export function lowerCase(code: number, ascii: boolean): number {
  return ascii && code > 0x7f ? code : String.fromCodePoint(code).toLowerCase().codePointAt(0)!;
}

/** Sorts letters into families, whose members match each other when case is ignored. */
function familiesOf(letters: Iterable<string>): number[][] {
  const families = new Map<string, number[]>();
  for (const letter of letters) {
    const code = letter.codePointAt(0)!;
    const key = String.fromCodePoint(lowerCase(code, false)).toUpperCase();
    families.set(key, [...(families.get(key) ?? []), code]);
  }
  return [...families.values()];
}

const LETTERS = {
  ascii: () => ASCII_LETTERS,
  kinOfAscii: () => ASCII_LETTERS + KIN_OF_ASCII,
  *all(): Generator<string> {
    for (let code = 0; code <= LAST_CASED; code++) {
      const character = String.fromCodePoint(code);
      if (/\p{Changes_When_Casemapped}/u.test(character)) yield character;
    }
  },
};

const known: Partial<Record<keyof typeof LETTERS, number[][]>> = {};

/** Adds the other cases of each letter. JavaScript's `i` flag covers a whole pattern, and has other families. */
export function inEveryCase(ranges: readonly Range[], ascii: boolean): Range[] {
  const letters = ascii ? 'ascii' : ranges.every(([, to]) => to <= 0x7f) ? 'kinOfAscii' : 'all';
  const isHeld = (code: number): boolean => ranges.some(([from, to]) => from <= code && code <= to);
  const others = (known[letters] ??= familiesOf(LETTERS[letters]()))
    .filter((family) => family.some(isHeld))
    .flatMap((family) => family.filter((code) => !isHeld(code)));
  return [...ranges, ...others.map((code): Range => [code, code])];
}
