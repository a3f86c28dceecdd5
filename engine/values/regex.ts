import { PlayError } from './errors.js';
import { CONTROL_ESCAPES, type Translation, translateRegex } from './regex-syntax.js';

export interface RegexOptions {
  ignoreCase?: boolean;
  multiline?: boolean;
  dotAll?: boolean;
  /** Pattern and text are both bytes decoded as latin1, so classes and case cover ASCII alone. */
  bytes?: boolean;
}

export interface Match {
  readonly start: number;
  readonly end: number;
  /** The whole match and then each group, which is undefined if it took no part. */
  readonly groups: readonly [string, ...(string | undefined)[]];
}

/** A template such as `\1-\g<name>`, or a function that gives the text. */
export type Replacement = string | ((match: Match) => string);

const MOST_CACHED = 2000;
const TEMPLATE_ESCAPE = /\\(?:g<([^>]*)>|(0[0-7]{0,2}|[0-3][0-7]{2})|(\d\d?)|([^]|$))/g;

/** A Python regular expression. Its methods are those of `re.Pattern`. */
export class Regex {
  private readonly translation: Translation;
  private readonly compiled: (RegExp | undefined)[] = [];
  private readonly dependsOnScript: boolean;

  constructor(
    readonly pattern: string,
    private readonly flags: string,
  ) {
    this.translation = translateRegex(pattern, flags, true);
    this.dependsOnScript = !flags.includes('a') && /\\[bdw]/i.test(pattern);
  }

  get groupCount(): number {
    return this.translation.groups.length - 1;
  }

  /** The number of each named group. */
  get names(): ReadonlyMap<string, number> {
    return this.translation.names;
  }

  private native(text: string, kind: 'search' | 'match' | 'fullmatch'): RegExp {
    const unicode = this.dependsOnScript && /[^\0-\x7f]/.test(text);
    const slot = (kind === 'search' ? 0 : kind === 'match' ? 2 : 4) + Number(unicode);
    if (this.compiled[slot]) return this.compiled[slot];
    const { source, flags } = unicode ? translateRegex(this.pattern, this.flags, false) : this.translation;
    const whole = kind === 'fullmatch' ? `(?:${source})$` : source;
    return (this.compiled[slot] = new RegExp(whole, flags + (kind === 'search' ? 'g' : 'y')));
  }

  private run(native: RegExp, text: string, from = 0): Match | undefined {
    native.lastIndex = from;
    const found = native.exec(text);
    if (!found) return undefined;
    // V8 can match an empty pattern between the two halves of one character.
    if (found.index > 0 && text.codePointAt(found.index - 1)! > 0xffff) return this.run(native, text, found.index + 1);
    const groups = this.translation.groups.map((group) => found[group]) as [string, ...(string | undefined)[]];
    return { start: found.index, end: found.index + found[0].length, groups };
  }

  search(text: string): Match | undefined {
    return this.run(this.native(text, 'search'), text);
  }

  match(text: string): Match | undefined {
    return this.run(this.native(text, 'match'), text);
  }

  fullmatch(text: string): Match | undefined {
    return this.run(this.native(text, 'fullmatch'), text);
  }

  /** The first `count` matches, or all of them if it is 0. */
  *finditer(text: string, count = 0): Generator<Match> {
    const native = this.native(text, 'search');
    for (let from = 0, left = count || Infinity; left > 0; left--) {
      const match = this.run(native, text, from);
      if (!match) return;
      yield match;
      from = match.end > match.start ? match.end : match.end + (text.codePointAt(match.end)! > 0xffff ? 2 : 1);
    }
  }

  /** Whole matches, or the one group of each, or a list of each one's groups. */
  findall(text: string): (string | string[])[] {
    return Array.from(this.finditer(text), ({ groups }) =>
      groups.length <= 2 ? (groups.at(-1) ?? '') : groups.slice(1).map((group) => group ?? ''),
    );
  }

  split(text: string, maxSplit = 0): (string | undefined)[] {
    const parts: (string | undefined)[] = [];
    let copied = 0;
    for (const { start, end, groups } of this.finditer(text, maxSplit)) {
      parts.push(text.slice(copied, start), ...groups.slice(1));
      copied = end;
    }
    return [...parts, text.slice(copied)];
  }

  sub(replacement: Replacement, text: string, count = 0): string {
    return this.subn(replacement, text, count)[0];
  }

  subn(replacement: Replacement, text: string, count = 0): [text: string, replaced: number] {
    const replace = typeof replacement === 'string' ? this.template(replacement) : replacement;
    let result = '';
    let copied = 0;
    let replaced = 0;
    for (const match of this.finditer(text, count)) {
      result += text.slice(copied, match.start) + replace(match);
      copied = match.end;
      replaced += 1;
    }
    return [result + text.slice(copied), replaced];
  }

  /** Fills a replacement template from one match. */
  expand(match: Match, template: string): string {
    return this.template(template)(match);
  }

  /** The number of a group, given its name or its number as text. */
  groupNumber(name: string): number {
    const group = /^\d+$/.test(name) ? Number(name) : this.names.get(name);
    if (group !== undefined && group <= this.groupCount) return group;
    throw new PlayError(`invalid group reference ${name}: the expression '${this.pattern}' has no such group`);
  }

  private template(template: string): (match: Match) => string {
    const parts: (string | number)[] = [];
    let copied = 0;
    for (const escape of template.matchAll(TEMPLATE_ESCAPE)) {
      const [whole, name, octal, number, other] = escape;
      const group = name ?? number;
      parts.push(template.slice(copied, escape.index));
      if (group !== undefined) parts.push(this.groupNumber(group));
      else parts.push(octal ? String.fromCharCode(parseInt(octal, 8)) : unescaped(other!));
      copied = escape.index + whole.length;
    }
    parts.push(template.slice(copied));
    return ({ groups }) => parts.map((part) => (typeof part === 'string' ? part : (groups[part] ?? ''))).join('');
  }
}

function unescaped(character: string): string {
  const control = CONTROL_ESCAPES[character];
  if (control !== undefined) return String.fromCharCode(control);
  if (!/^[a-z]?$/i.test(character)) return character === '\\' ? character : `\\${character}`;
  throw new PlayError(`bad escape \\${character} in the replacement`, { hint: 'Write a backslash twice to keep it.' });
}

const cache = new Map<string, Regex>();

/** Throws a `PlayError` for a pattern that Python would refuse. */
export function compileRegex(pattern: string, { ignoreCase, multiline, dotAll, bytes }: RegexOptions = {}): Regex {
  const flags = (ignoreCase ? 'i' : '') + (multiline ? 'm' : '') + (dotAll ? 's' : '') + (bytes ? 'a' : '');
  const key = `${flags}/${pattern}`;
  let regex = cache.get(key);
  if (!regex) {
    if (cache.size >= MOST_CACHED) cache.clear();
    cache.set(key, (regex = new Regex(pattern, flags)));
  }
  return regex;
}

/** Python's `re.escape`. */
export function escapeRegex(text: string): string {
  return text.replace(/[()[\]{}?*+\-|^$\\.&~# \t-\r]/g, '\\$&');
}
