import { randomInt } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { cryptHash, randomSalt } from '../../values/crypt.js';
import { Draft } from '../../values/draft.js';
import { PlayError } from '../../values/errors.js';
import { expandHome, reasonOf } from '../../values/local-files.js';
import type { Value } from '../../values/model.js';
import { Random } from '../../values/random.js';
import { toText } from '../../values/python.js';
import type { Evaluation, Family, Lookup } from '../library.js';
import { baseFolder } from '../search.js';
import { type Options, readTerm, text, wholeNumber } from './options.js';

const OPTIONS = ['length', 'chars', 'encrypt', 'ident', 'seed'];
const LONGEST = 100_000;
const [LOWER, UPPER, DIGITS] = ['abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ', '0123456789'];
const [PUNCTUATION, WHITESPACE] = ['!"#$%&\'()*+,-./:;<=>?@[\\]^_`{|}~', ' \t\n\r\v\f'];

/** Python's names for sets of characters, each in Python's order so that a seed gives the same password. */
export const CHARACTER_SETS = new Map([
  ['ascii_letters', LOWER + UPPER],
  ['ascii_lowercase', LOWER],
  ['ascii_uppercase', UPPER],
  ['digits', DIGITS],
  ['hexdigits', `${DIGITS}abcdefABCDEF`],
  ['octdigits', '01234567'],
  ['printable', DIGITS + LOWER + UPPER + PUNCTUATION + WHITESPACE],
  ['punctuation', PUNCTUATION],
  ['whitespace', WHITESPACE],
]);

/** What a password file holds, in Ansible's format. */
interface Kept {
  password: string;
  salt?: string | undefined;
  ident?: string | undefined;
}

function alphabetOf(chars: Value = ['ascii_letters', 'digits', '.,:-_']): string[] {
  const inText = (written: string): string[] => [...(written.includes(',,') ? [','] : []), ...written.split(',')];
  const sets = (Array.isArray(chars) ? chars.map(toText) : inText(toText(chars))).map(
    (set) => CHARACTER_SETS.get(set) ?? set,
  );
  return [...sets.join('').replace(/["']/g, '')];
}

export function drawCharacters(alphabet: readonly string[], length: number, seeded?: Random): string[] {
  if (length > LONGEST) throw new PlayError(`the length is past the limit of ${LONGEST}`);
  if (length > 0 && alphabet.length === 0) throw new PlayError('there are no characters to choose from');
  return Array.from({ length }, () => seeded?.choice(alphabet) ?? alphabet[randomInt(alphabet.length)]!);
}

function newPassword(options: Options): string {
  const alphabet = alphabetOf(options.get('chars') ?? undefined);
  const seed = text(options, 'seed', undefined);
  return drawCharacters(
    alphabet,
    wholeNumber(options, 'length', 20),
    seed === undefined ? undefined : new Random(seed),
  ).join('');
}

function read(path: string): Kept {
  const content = readFileSync(path, 'utf8').trimEnd();
  const [, password = content, salt, ident] = /^([^]*) salt=(.*?)(?: ident=(.*))?$/.exec(content) ?? [];
  return { password, salt, ident };
}

/** Puts a whole file in place. A new one never replaces what another process has just made. */
function write(path: string, { password, salt, ident }: Kept): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const draft = new Draft(path);
  try {
    writeFileSync(draft.path, `${password}${salt ? ` salt=${salt}` : ''}${ident ? ` ident=${ident}` : ''}\n`, {
      mode: 0o600,
    });
    if (salt) draft.commit();
    else linkSync(draft.path, path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  } finally {
    draft.discard();
  }
}

function recall(path: string, options: Options): Kept {
  if (!existsSync(path)) write(path, { password: newPassword(options) });
  return read(path);
}

function passwordAt(path: string, options: Options): string {
  const isKept = path !== '/dev/null';
  const kept = isKept ? recall(path, options) : { password: newPassword(options) };
  const scheme = text(options, 'encrypt', undefined);
  if (!scheme) return kept.password;
  const ident = text(options, 'ident', kept.ident ?? (scheme === 'bcrypt' ? '2b' : undefined));
  if (kept.ident && ident !== kept.ident)
    throw new PlayError(`the ident ${ident} differs from the stored ${kept.ident}`);
  const salt = kept.salt ?? randomSalt(scheme);
  const hash = cryptHash(kept.password, scheme, { salt, ident });
  if (isKept && (salt !== kept.salt || ident !== kept.ident)) write(path, { ...kept, salt, ident });
  return hash;
}

function lookUp(term: Value, keywords: Options, evaluation: Evaluation): string {
  const { rest, options } = readTerm(term, OPTIONS, keywords);
  if (!rest) throw new PlayError('it needs the path of a file, or /dev/null to keep nothing');
  const path = resolve(baseFolder(evaluation.context), expandHome(rest));
  try {
    return evaluation.once(() => passwordAt(path, options));
  } catch (error) {
    throw error instanceof PlayError ? error : new PlayError(`cannot use '${path}': ${reasonOf(error)}`);
  }
}

export const PASSWORD_LOOKUPS: Family<Lookup> = {
  password: {
    summary: 'A random password, kept in a file on the controller so that later runs get the same one.',
    options: OPTIONS,
    hasEffects: true,
    run: (terms, keywords, evaluation) => terms.map((term) => lookUp(term, keywords, evaluation)),
  },
};
