import { ParseError } from './errors.js';
import { type Dict, trust } from './model.js';
import type { Position } from './source.js';

export interface KeyValues {
  readonly pairs: Dict;
  /** The words that are not pairs, with the spacing they had. */
  readonly rest: string;
}

interface Word {
  readonly space: string;
  readonly text: string;
}

const CLOSERS: Readonly<Record<string, string>> = { '{{': '}}', '{%': '%}', '{#': '#}' };
const ESCAPES: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const ESCAPE = /\\(?:U(000[\da-fA-F]{5})|u([\da-fA-F]{4})|x([\da-fA-F]{2})|([\\'"abfnrtv]))/g;

/** The end of the word that starts at `start`, or -1 if a quote or template in it is never closed. */
function endOfWord(text: string, start: number): number {
  let quote: string | undefined;
  for (let at = start; at < text.length; at++) {
    const char = text[at]!;
    const closer = char === '{' ? CLOSERS[text.slice(at, at + 2)] : undefined;
    if (closer) {
      const close = text.indexOf(closer, at + 2);
      if (close === -1) return -1;
      at = close + 1;
    } else if (char === '"' || char === "'") {
      if (text[at - 1] !== '\\') quote = quote === char ? undefined : (quote ?? char);
    } else if (!quote && (char === ' ' || char === '\n')) {
      return at;
    }
  }
  return quote ? -1 : text.length;
}

function splitKeepingSpace(text: string, onUnbalanced: () => void): Word[] {
  const words: Word[] = [];
  let continued = false;
  for (let at = 0; at < text.length;) {
    let start = at;
    while (text[start] === ' ' || text[start] === '\n') start++;
    let end = endOfWord(text, start);
    if (end === -1) {
      onUnbalanced();
      end = text.length;
    }
    let space = text.slice(at, start);
    // As in Ansible, a line loses an indent of one space, and a lone backslash joins the next line to its own.
    if (continued && space.includes('\n')) [space, continued] = [space.replace(/\n ?/, ' '), false];
    space = space.replace(/\n $/, '\n');
    const isBackslash = text.slice(start, end) === '\\';
    continued ||= isBackslash;
    words.push(isBackslash ? { space: space.replace(/ $/, ''), text: '' } : { space, text: text.slice(start, end) });
    at = end;
  }
  return words;
}

function decodeValue(written: string): string {
  const text = written.trim().replace(ESCAPE, (_, wide?: string, narrow?: string, byte?: string, letter?: string) => {
    return letter ? (ESCAPES[letter] ?? letter) : String.fromCodePoint(parseInt((wide ?? narrow ?? byte)!, 16));
  });
  const isQuoted = text.length > 1 && /^["']/.test(text) && text.at(-1) === text[0] && text.at(-2) !== '\\';
  return isQuoted ? text.slice(1, -1) : text;
}

/**
 * Reads project text such as `dest=/tmp/a content="two words"`. With `only`, the text is a command line, in which just
 * those keys make pairs.
 */
export function parseKeyValues(
  text: string,
  { position, only }: { position?: Position; only?: readonly string[] } = {},
): KeyValues {
  const words = splitKeepingSpace(text, () => {
    // A command line is for the host's shell to judge: its comments and here-documents may hold a lone quote.
    if (only) return;
    throw new ParseError(`failed at splitting arguments, either an unbalanced jinja2 block or quotes: ${text}`, {
      position,
      hint: 'Close the quote or the template, or write the arguments as a mapping.',
    });
  });
  const pairs: Dict = new Map();
  let rest = '';
  for (const { space, text: word } of words) {
    const equals = word.indexOf('=', 1);
    const key = word.slice(0, equals);
    const isPair = only ? only.includes(key) : !/\\$|\{%/.test(key) && key.lastIndexOf('{{') <= key.lastIndexOf('}}');
    if (equals > 0 && isPair) pairs.set(key, trust(decodeValue(word.slice(equals + 1)), position));
    else rest += space + word;
  }
  return { pairs, rest: rest.trim() === '' ? '' : rest.replace(/^ +/, '') };
}
