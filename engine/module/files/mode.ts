import type { Value } from '../../values/model.js';
import { toText } from '../../values/python.js';
import { type Result, TaskFailure } from '../plan.js';

const ALL_BITS = 0o7777;
const CLASSES: Readonly<Record<string, { shift: number; special: number; letter: string }>> = {
  u: { shift: 6, special: 0o4000, letter: 's' },
  g: { shift: 3, special: 0o2000, letter: 's' },
  o: { shift: 0, special: 0o1000, letter: 't' },
};

export interface ModeBase {
  readonly mode: number;
  readonly isDirectory: boolean;
  readonly umask: number;
}

/** Permissions as Ansible reports them: `0644`, `02755`. */
export function modeText(mode: number): string {
  return `0${mode.toString(8).padStart(3, '0')}`;
}

/** The permission bits that a `mode` argument gives a file that now has `base`. `about` names it in a failure. */
export function resolveMode(mode: Value | undefined, base: ModeBase, about: () => Result): number {
  if (mode === undefined || mode === null || mode === 'preserve') return base.mode;
  const text = toText(mode);
  const octal = /^\s*(?:0o)?([0-7]+)\s*$/i.exec(text)?.[1];
  const bits = typeof mode === 'number' ? mode : octal && parseInt(octal, 8);
  if (typeof bits !== 'number') return applySymbolic(text, base, about);
  if (bits >= 0 && bits <= ALL_BITS) return bits;
  throw new TaskFailure('Invalid mode supplied, only permission info is allowed', { ...about(), details: bits });
}

function applySymbolic(text: string, base: ModeBase, about: () => Result): number {
  let mode = base.mode;
  for (const clause of text.split(',')) {
    const parts = /^([ugo]*|a)((?:[-+=][rwxXstugo]*)*)$/.exec(clause);
    if (!parts) {
      throw new TaskFailure(
        'mode must be in octal or symbolic form',
        { ...about(), details: `bad symbolic permission for mode: ${clause}` },
        { hint: "Write it like '0644' or u=rw,g=r,o=r." },
      );
    }
    const [, who = '', actions = ''] = parts;
    const allowed = who === '' ? ~base.umask : ALL_BITS;
    for (const [, operator, letters = ''] of actions.matchAll(/([-+=])(\w*)/g)) {
      for (const name of who === '' || who === 'a' ? 'ugo' : who) {
        const { shift, special, letter } = CLASSES[name]!;
        let bits = letters.includes(letter) ? special : 0;
        for (const each of letters) bits |= (accessBits(each, mode, base) << shift) & allowed;
        if (operator === '=') mode &= ~((7 << shift) | special);
        mode = operator === '-' ? mode & ~bits : mode | bits;
      }
    }
  }
  return mode;
}

function accessBits(letter: string, mode: number, { isDirectory }: ModeBase): number {
  if (letter === 'X') return isDirectory || mode & 0o111 ? 1 : 0;
  const copied = CLASSES[letter];
  return copied ? (mode >> copied.shift) & 7 : ({ r: 4, w: 2, x: 1 }[letter] ?? 0);
}
