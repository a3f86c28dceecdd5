import { PlayError } from '../values/errors.js';
import type { Argv } from './host.js';

export function refuseNul(word: string): void {
  if (word.includes('\0')) throw new PlayError('A path, argument or environment value cannot hold a NUL character.');
}

/** Always quoted, so that a word is never taken for a keyword or an assignment. */
export function quote(word: string): string {
  refuseNul(word);
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

export function quoteAll(words: Argv): string {
  return words.map(quote).join(' ');
}

/** A command line that sh, tcsh and fish all read alike: tcsh sees `!` inside quotes, and fish sees `\`. */
export function forLoginShell(argv: Argv): string {
  return `exec ${argv.map((word) => `'${word.replace(/['!\\]/g, "'\\$&'")}'`).join(' ')}`;
}

/** Any bytes, as one ASCII word for `printf %b`. */
export function quoteBytes(bytes: Buffer): string {
  const octal = (character: string): string => `\\0${character.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return `'${bytes.toString('latin1').replace(/[^\n -&(-[\]-~]/g, octal)}'`;
}

/** Spells a relative path so that no program takes it for an option, or for stdin. */
export function asOperand(path: string): string {
  return path === '' || path.startsWith('/') ? path : `./${path}`;
}
