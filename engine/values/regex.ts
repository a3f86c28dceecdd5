import { PlayError } from './errors.js';
import { Backtracker, unitsOf } from './regex-backtracker.js';
import { agreesWithPython, translate } from './regex-native.js';
import { CONTROL_ESCAPES, parseRegex } from './regex-parser.js';
import { type Tree, widthOf } from './regex-tree.js';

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
const MOST_NATIVE_GROUPS = 1000;
const TEMPLATE_ESCAPE = /\\(?:g<([^>]*)>|(0[0-7]{0,2}|[0-3][0-7]{2})|(\d\d?)|([^]|$))/g;

type Manner = 'search' | 'match' | 'fullmatch';

interface Native {
  readonly regexp: RegExp;
  readonly groups: readonly number[];
}

function runNative(native: Native, text: string, from: number): Match | undefined {
  native.regexp.lastIndex = from;
  const found = native.regexp.exec(text);
  if (!found) return undefined;
  // V8 can match an empty pattern between the two halves of one character.
  if (found.index > 0 && text.codePointAt(found.index - 1)! > 0xffff) return runNative(native, text, found.index + 1);
  const groups = native.groups.map((group) => found[group]) as [string];
  return { start: found.index, end: found.index + found[0].length, groups };
}

/** A Python regular expression. Its methods are those of `re.Pattern`. */
export class Regex {
  private readonly tree: Tree;
  private runsNatively: boolean;
  private readonly dependsOnScript: boolean;
  private readonly takesText: boolean;
  private readonly natives: (Native | undefined)[] = [];
  private backtracker: Backtracker | undefined;

  constructor(
    readonly pattern: string,
    flags: string,
  ) {
    this.tree = parseRegex(pattern, flags);
    this.runsNatively = this.groupCount <= MOST_NATIVE_GROUPS && agreesWithPython(this.tree.body);
    this.takesText = widthOf(this.tree.body)[1] > 0;
    this.dependsOnScript = !flags.includes('a') && /\\[bdw]/i.test(pattern);
  }

  get groupCount(): number {
    return this.tree.groupCount;
  }

  /** The number of each named group. */
  get names(): ReadonlyMap<string, number> {
    return this.tree.names;
  }

  private native(text: string, manner: Manner): Native | undefined {
    if (!this.runsNatively) return undefined;
    const unicode = this.dependsOnScript && /[^\0-\x7f]/.test(text);
    const slot = (manner === 'search' ? 0 : manner === 'match' ? 2 : 4) + Number(unicode);
    if (this.natives[slot]) return this.natives[slot];
    const { source, groups } = translate(this.tree.body, !unicode);
    const regexp = new RegExp(manner === 'fullmatch' ? `${source}$` : source, manner === 'search' ? 'gu' : 'yu');
    return (this.natives[slot] = { regexp, groups });
  }

  private backtrack(text: string, from: number, latestStart: number, earliestEnd: number): Match | undefined {
    const marks = (this.backtracker ??= new Backtracker(this.tree)).find(text, from, latestStart, earliestEnd);
    if (!marks) return undefined;
    const groups: (string | undefined)[] = [];
    for (let at = 0; at < marks.length; at += 2)
      groups.push(marks[at]! < 0 ? undefined : text.slice(marks[at], marks[at + 1]));
    return { start: marks[0]!, end: marks[1]!, groups: groups as [string] };
  }

  private find(text: string, manner: Manner, from = 0, native = this.native(text, manner)): Match | undefined {
    try {
      if (native && this.runsNatively) return runNative(native, text, from);
    } catch {
      // V8 gives up on a very large pattern, and when it has more than 64 MB to go back through.
      this.runsNatively = false;
    }
    return this.backtrack(text, from, manner === 'search' ? text.length : 0, manner === 'fullmatch' ? text.length : 0);
  }

  search(text: string): Match | undefined {
    return this.find(text, 'search');
  }

  match(text: string): Match | undefined {
    return this.find(text, 'match');
  }

  fullmatch(text: string): Match | undefined {
    return this.find(text, 'fullmatch');
  }

  /** The first `count` matches, or all of them if it is 0. */
  *finditer(text: string, count = 0): Generator<Match> {
    const native = this.native(text, 'search');
    let match: Match | undefined;
    for (let left = count || Infinity; left > 0; left--) {
      const from = match?.end ?? 0;
      if (match?.start !== from) match = this.find(text, 'search', from, native);
      else if (from === text.length) return;
      else
        match = this.longerAt(text, from) ?? this.find(text, 'search', from + unitsOf(text.codePointAt(from)), native);
      if (!match) return;
      yield match;
    }
  }

  /** After an empty match, Python first looks for one that is not empty at the same place. */
  private longerAt(text: string, at: number): Match | undefined {
    return this.takesText ? this.backtrack(text, at, at, at + 1) : undefined;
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
  const flags = (ignoreCase ? 'i' : '') + (multiline ? 'm' : '') + (dotAll ? 's' : '') + (bytes ? 'ab' : '');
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
