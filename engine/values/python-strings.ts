import { PlayError } from './errors.js';
import { type Dict, isDict, Tuple, tuple, typeName, type Value } from './model.js';
import { formatFields } from './python-format-fields.js';
import { checkTextLength } from './python-limits.js';
import { bindMethod, type Method, method, type Methods } from './python-methods.js';
import { defined, NO_KEYWORDS } from './python-objects.js';
import { slice, toIndex } from './python-operators.js';
import { isTruthy, iterate, lengthOf } from './python.js';

/** What Python counts as whitespace, which is not quite JavaScript's `\s`. */
const SPACES =
  '\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000';
const WORD = new RegExp(`[^${SPACES}]+`, 'g');
const MOST_LINES = 2_000_000;
const LINE_END = /(\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029])/;

type Given = Value | undefined;

/** A value where Python needs a `str`. */
export function requireText(value: Value): string {
  if (typeof value === 'string') return value;
  throw new PlayError(`expected str, but got ${typeName(defined(value))}`);
}

export function requireDict(value: Value): Dict {
  if (isDict(value)) return value;
  throw new PlayError(`expected a dictionary, got ${typeName(defined(value))}`);
}

function strip(text: string, characters: Given, side: 'left' | 'right' | 'both'): string {
  const unwanted = requireText(characters ?? SPACES);
  const points = lengthOf(unwanted) === unwanted.length ? text : [...text];
  let [start, end] = [0, points.length];
  if (side !== 'right') while (start < end && unwanted.includes(points[start]!)) start++;
  if (side !== 'left') while (end > start && unwanted.includes(points[end - 1]!)) end--;
  return typeof points === 'string' ? points.slice(start, end) : points.slice(start, end).join('');
}

function separator(value: Value): string {
  if (value === '') throw new PlayError('empty separator');
  return requireText(value);
}

function split(text: string, by: Given, limit: Given): string[] {
  const most = toIndex(limit ?? -1);
  if (by === undefined || by === null) {
    if (most < 0) return text.match(WORD) ?? [];
    const words = [...text.matchAll(WORD)].slice(0, most + 1);
    return words.map((word, index) => (index === most ? text.slice(word.index) : word[0]));
  }
  const parts = text.split(separator(by));
  return most < 0 || parts.length <= most ? parts : [...parts.slice(0, most), parts.slice(most).join(separator(by))];
}

function mirror(text: string): string {
  return [...text].reverse().join('');
}

function splitLines(text: string, keepsEnds: boolean): string[] {
  const pieces = text.split(LINE_END, 2 * MOST_LINES + 2);
  if (pieces.length > 2 * MOST_LINES + 1) throw new PlayError('The text has more than the limit of 2 million lines');
  const lines: string[] = [];
  for (let at = 0; at < pieces.length; at += 2) {
    const [line = '', end = ''] = [pieces[at], pieces[at + 1]];
    if (line || end) lines.push(keepsEnds ? line + end : line);
  }
  return lines;
}

function replace(text: string, old: string, replacement: string, most: number): string {
  const parts = old === '' ? ['', ...text, ''] : text.split(old);
  const count = most < 0 ? parts.length - 1 : Math.min(most, parts.length - 1);
  checkTextLength(text.length + count * (replacement.length - old.length));
  return [parts.slice(0, count + 1).join(replacement), ...parts.slice(count + 1)].join(old);
}

/** A method that looks within `text[start:end]`. It gets no part if that range lies outside the text. */
function searching(search: (part: string | undefined, sought: Value, start: number) => Value): Method<string> {
  return method(['sub', 'start?', 'end?'], (text: string, [sought, start = null, end = null]) => {
    if (start === null && end === null) return search(text, sought, 0);
    const length = lengthOf(text);
    const absolute = (index: number): number => (index < 0 ? Math.max(0, index + length) : index);
    const [from, to] = [absolute(toIndex(start ?? 0)), Math.min(length, absolute(toIndex(end ?? length)))];
    return search(from > to ? undefined : requireText(slice(text, from, to)!), sought, from);
  });
}

function finding(direction: 'indexOf' | 'lastIndexOf', { isRequired = false } = {}): Method<string> {
  return searching((part, sought, start) => {
    const at = part?.[direction](requireText(sought)) ?? -1;
    if (at < 0 && isRequired) throw new PlayError('substring not found');
    return at < 0 ? -1 : start + lengthOf(part!.slice(0, at));
  });
}

function matchingEdge(edge: 'startsWith' | 'endsWith'): Method<string> {
  return searching((part, sought) =>
    (sought instanceof Tuple ? sought : [sought]).some((option) => part?.[edge](requireText(option))),
  );
}

function partitioning(direction: 'indexOf' | 'lastIndexOf'): Method<string> {
  return method(['sep'], (text: string, [by]) => {
    const at = text[direction](separator(by));
    if (at < 0) return tuple(direction === 'indexOf' ? [text, '', ''] : ['', '', text]);
    return tuple([text.slice(0, at), by, text.slice(at + separator(by).length)]);
  });
}

function roomIn(text: string, width: Value): number {
  checkTextLength(toIndex(width));
  return Math.max(0, toIndex(width) - lengthOf(text));
}

function justifying(roomBefore: (room: number, width: number) => number): Method<string> {
  return method(['width', 'fillchar?'], (text: string, [width, given = ' ']) => {
    const fill = requireText(given);
    if (lengthOf(fill) !== 1) throw new PlayError('The fill character must be exactly one character long');
    const room = roomIn(text, width);
    const before = roomBefore(room, toIndex(width));
    return fill.repeat(before) + text + fill.repeat(room - before);
  });
}

function expandTabs(text: string, size: number): string {
  checkTextLength(size * (text.split('\t').length - 1));
  return text.replace(/([^\t\r\n]*)([\t\r\n]|$)/g, (whole, before: string, end: string) =>
    end === '\t' ? before + ' '.repeat(size > 0 ? size - (lengthOf(before) % size) : 0) : whole,
  );
}

/** Letters that stand for two, whose title case is not their upper case. */
const DIGRAPHS = ['Ǆǅǆ', 'Ǉǈǉ', 'Ǌǋǌ', 'Ǳǲǳ'];

function capitalize(text: string): string {
  const [first = ''] = text;
  const [initial = '', ...expansion] =
    (first && DIGRAPHS.find((forms) => forms.includes(first))?.[1]) || first.toUpperCase();
  // The whole is lowered, since a sigma's form depends on what comes before it.
  return initial + expansion.join('').toLowerCase() + text.toLowerCase().slice(first.toLowerCase().length);
}

function title(text: string): string {
  return text.replace(/\p{Cased}+/gu, capitalize);
}

function translationTable(from: Value, to: Given, removed: Given): Dict {
  const code = (character: Value): Value =>
    typeof character === 'string' ? (character.codePointAt(0) ?? 0) : character;
  if (to === undefined) return new Map([...requireDict(from)].map(([key, value]) => [code(key), value]));
  const [sources, targets] = [[...requireText(from)], [...requireText(to)]];
  if (sources.length !== targets.length)
    throw new PlayError('the first two maketrans arguments must have equal length');
  const table: Dict = new Map(sources.map((character, index) => [code(character), code(targets[index]!)]));
  for (const character of requireText(removed ?? '')) table.set(code(character), null);
  return table;
}

function translate(text: string, table: Dict): string {
  return text.replace(/[^]/gu, (character) => {
    const target = table.get(character.codePointAt(0)!);
    if (target === undefined) return character;
    return typeof target === 'number' ? String.fromCodePoint(target) : requireText(target ?? '');
  });
}

function join(glue: string, items: Value): string {
  const parts = iterate(items).map(requireText);
  checkTextLength(parts.reduce((length, part) => length + part.length + glue.length, 0));
  return parts.join(glue);
}

const plain = (run: (text: string) => Value): Method<string> => method([], run);
const matching = (pattern: RegExp): Method<string> => plain((text) => pattern.test(text));

export const STRING_METHODS: Methods<string> = {
  capitalize: plain(capitalize),
  casefold: plain((text) => text.toUpperCase().toLowerCase().replaceAll('ς', 'σ')),
  center: justifying((room, width) => Math.floor(room / 2) + (room & width & 1)),
  count: searching((part, sought) => {
    if (part === undefined) return 0;
    return sought === '' ? lengthOf(part) + 1 : part.split(requireText(sought)).length - 1;
  }),
  endswith: matchingEdge('endsWith'),
  expandtabs: method(['tabsize?'], (text, [size = 8]) => expandTabs(text, toIndex(size))),
  find: finding('indexOf'),
  format: method(['*args', '**keywords'], (text, [args, keywords]) => formatFields(text, args, keywords)),
  format_map: method(['mapping'], (text, [mapping]) => formatFields(text, [], requireDict(mapping))),
  index: finding('indexOf', { isRequired: true }),
  isalnum: matching(/^[\p{L}\p{N}]+$/u),
  isalpha: matching(/^\p{L}+$/u),
  isascii: matching(/^[\0-\x7f]*$/),
  isdecimal: matching(/^\p{Nd}+$/u),
  isdigit: matching(/^[\p{Nd}²³¹⁰⁴-⁹₀-₉①-⑨]+$/u),
  isidentifier: matching(/^[\p{XID_Start}_]\p{XID_Continue}*$/u),
  islower: plain((text) => /\p{Lowercase}/u.test(text) && !/[\p{Uppercase}\p{Lt}]/u.test(text)),
  isnumeric: matching(/^[\p{N}零一二三四五六七八九十百千万萬億兆]+$/u),
  isprintable: matching(/^(?: |[^\p{C}\p{Z}])*$/u),
  isspace: plain((text) => text !== '' && strip(text, null, 'left') === ''),
  istitle: plain((text) => /\p{Cased}/u.test(text) && title(text) === text),
  isupper: plain((text) => /\p{Uppercase}/u.test(text) && !/[\p{Lowercase}\p{Lt}]/u.test(text)),
  join: method(['iterable'], (text, [items]) => join(text, items)),
  ljust: justifying(() => 0),
  lower: plain((text) => text.toLowerCase()),
  lstrip: method(['chars?'], (text, [characters]) => strip(text, characters, 'left')),
  maketrans: method(['x', 'y?', 'z?'], (_, [from, to, removed]) => translationTable(from, to, removed)),
  partition: partitioning('indexOf'),
  removeprefix: method(['prefix'], (text, [prefix]) =>
    text.startsWith(requireText(prefix)) ? text.slice(requireText(prefix).length) : text,
  ),
  removesuffix: method(['suffix'], (text, [suffix]) =>
    text.endsWith(requireText(suffix)) ? text.slice(0, text.length - requireText(suffix).length) : text,
  ),
  replace: method(['old', 'new', 'count?'], (text, [old, replacement, most = -1]) =>
    replace(text, requireText(old), requireText(replacement), toIndex(most)),
  ),
  rfind: finding('lastIndexOf'),
  rindex: finding('lastIndexOf', { isRequired: true }),
  rjust: justifying((room) => room),
  rpartition: partitioning('lastIndexOf'),
  rsplit: method(['sep?', 'maxsplit?'], (text, [by, most]) =>
    split(mirror(text), typeof by === 'string' ? mirror(by) : by, most)
      .map(mirror)
      .reverse(),
  ),
  rstrip: method(['chars?'], (text, [characters]) => strip(text, characters, 'right')),
  split: method(['sep?', 'maxsplit?'], (text, [by, most]) => split(text, by, most)),
  splitlines: method(['keepends?'], (text, [keepsEnds = false]) => splitLines(text, isTruthy(keepsEnds))),
  startswith: matchingEdge('startsWith'),
  strip: method(['chars?'], (text, [characters]) => strip(text, characters, 'both')),
  swapcase: plain((text) =>
    text.replace(/(\p{Uppercase}+)|\p{Lowercase}+/gu, (run, upper) => (upper ? run.toLowerCase() : run.toUpperCase())),
  ),
  title: plain(title),
  translate: method(['table'], (text, [table]) => translate(text, requireDict(table))),
  upper: plain((text) => text.toUpperCase()),
  zfill: method(['width'], (text, [width]) => text.replace(/^[-+]?/, (sign) => sign + '0'.repeat(roomIn(text, width)))),
};

/** Python's `text.name(*args)`. */
export function callStringMethod(text: string, name: string, ...args: Value[]): Value {
  return bindMethod(STRING_METHODS, text, name)!.call(args, NO_KEYWORDS);
}
