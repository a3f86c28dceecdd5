import { PlayError } from './errors.js';

/** A Python pattern rewritten for a JavaScript `RegExp`. */
export interface Translation {
  readonly source: string;
  readonly flags: string;
  /** For each of Python's groups, from 0, its number in `source`. */
  readonly groups: readonly number[];
  readonly names: ReadonlyMap<string, number>;
}

const WORD = '\\p{L}\\p{N}_';
const ASCII_SPACE = '\\t-\\r ';
const SPACE = `${ASCII_SPACE}\\x1c-\\x1f\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000`;
export const CONTROL_ESCAPES: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

/** The members of a class such as `\d`, or of its opposite. */
interface CharacterSet {
  readonly members: string;
  readonly negated: boolean;
}

function literal(code: number): string {
  const character = String.fromCodePoint(code);
  return /\w/.test(character) ? character : `\\u{${code.toString(16)}}`;
}

class Translator {
  readonly groups = [0];
  readonly names = new Map<string, number>();
  /** JavaScript's `i` covers a whole pattern and all of Unicode, so where it cannot serve, letters get both cases. */
  private readonly foldsByHand: boolean;
  private readonly open = new Set<number>();
  private hiddenGroups = 0;
  private at = 0;

  constructor(
    private readonly pattern: string,
    private flags: string,
    private readonly asciiSubject: boolean,
  ) {
    for (let global; (global = this.take(/\(\?([aimsux]+)\)/y));) this.flags += global[1];
    this.foldsByHand = this.flags.includes('a') || /\(\?[a-z-]*i[a-z-]*:/.test(pattern);
  }

  translate(): Translation {
    const marked = this.alternatives();
    if (this.at < this.pattern.length) this.fail('unbalanced parenthesis');
    // Groups are numbered last, because a possessive repeat adds one in front of what it repeats.
    const order = [...marked.matchAll(/\(<(\w+)>/g)].map((group) => group[1]);
    return {
      source: marked
        .replace(/\(<\w+>/g, '(')
        .replace(/\\<(\w+)>/g, (_, id: string) => `(?:\\${order.indexOf(id) + 1})`),
      flags: this.flags.includes('i') && !this.foldsByHand ? 'ui' : 'u',
      groups: this.groups.map((group) => order.indexOf(String(group)) + 1),
      names: this.names,
    };
  }

  private fail(reason: string): never {
    throw new PlayError(`Invalid regular expression '${this.pattern}': ${reason} at position ${this.at}`);
  }

  private take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at;
    const found = token.exec(this.pattern);
    if (found) this.at = token.lastIndex;
    return found;
  }

  private character(): number {
    return (this.take(/[^]/uy) ?? this.fail('unexpected end of pattern'))[0].codePointAt(0)!;
  }

  private skipFiller(): void {
    while (this.take(/\(\?#[^)]*\)/y) ?? (this.flags.includes('x') && this.take(/[\t-\r ]+|#[^\n]*/y)));
  }

  private alternatives(): string {
    let source = '';
    for (this.skipFiller(); this.at < this.pattern.length && this.pattern[this.at] !== ')'; this.skipFiller()) {
      source += this.take(/\|/y)?.[0] ?? this.anchor() ?? this.repeated(this.atom());
    }
    return source;
  }

  private anchor(): string | undefined {
    const anchor = this.take(/[$^]|\\[AZbB]/y)?.[0];
    const multiline = this.flags.includes('m');
    if (anchor === undefined) return undefined;
    if (anchor === '^') return multiline ? '(?<![^\\n])' : '^';
    if (anchor === '$') return multiline ? '(?![^\\n])' : '(?=\\n?$)';
    if (anchor === '\\A' || anchor === '\\Z') return anchor === '\\A' ? '^' : '$';
    const word = `[${WORD}]`;
    const edge = this.isAscii ? '\\b' : `(?:(?<=${word})(?!${word})|(?<!${word})(?=${word}))`;
    return anchor === '\\b' ? edge : `(?!${edge}|^$)`;
  }

  private get isAscii(): boolean {
    return this.asciiSubject || this.flags.includes('a');
  }

  private quantifier(): string | undefined {
    this.skipFiller();
    const found = this.take(/[*+?]|\{(?:\d+|(\d*),(\d*))\}/y);
    if (found?.[2] && Number(found[2]) < Number(found[1])) this.fail('min repeat greater than max repeat');
    return found?.[0].replace('{,', '{0,');
  }

  private repeated(atom: string): string {
    const quantifier = this.quantifier();
    if (quantifier === undefined) return atom;
    const manner = this.take(/[?+]?/y)![0];
    if (this.quantifier()) this.fail('multiple repeat');
    return manner === '+' ? this.atomic(atom + quantifier) : atom + quantifier + manner;
  }

  /** A lookahead never backtracks once it has matched. */
  private atomic(source: string): string {
    const id = `hidden${this.hiddenGroups++}`;
    return `(?:(?=(<${id}>${source}))\\<${id}>)`;
  }

  private atom(): string {
    if (this.quantifier()) this.fail('nothing to repeat');
    if (this.take(/\(/y)) return this.group();
    if (this.take(/\[/y)) return this.characterClass();
    if (this.take(/\./y)) return this.flags.includes('s') ? '[^]' : '[^\\n]';
    const reference = this.take(/\\(?![0-7]{3})([1-9]\d?)/y);
    if (reference) return this.reference(Number(reference[1]));
    const member = this.member();
    if (typeof member !== 'number') return `[${member.negated ? '^' : ''}${member.members}]`;
    const otherCases = this.otherCases(member, member);
    return otherCases ? `[${literal(member)}${otherCases}]` : literal(member);
  }

  private reference(group: number | undefined): string {
    if (group === undefined || group >= this.groups.length) this.fail('invalid group reference');
    if (this.open.has(group)) this.fail('cannot refer to an open group');
    return `\\<${group}>`;
  }

  private body(flags = this.flags): string {
    const outer = this.flags;
    this.flags = flags;
    const source = this.alternatives();
    this.flags = outer;
    return this.take(/\)/y) ? source : this.fail('missing ), unterminated subpattern');
  }

  private group(): string {
    const name = this.take(/\?P<([\p{L}_][\p{L}\p{N}_]*)>/uy)?.[1];
    if (name !== undefined || !this.take(/\?/y)) return this.capture(name);
    const reference = this.take(/P=([^)]*)\)/y);
    if (reference) return this.reference(this.names.get(reference[1]!));
    const look = this.take(/<?[=!]/y);
    if (look) return `(?:(?${look[0]}${this.body()}))`;
    if (this.take(/>/y)) return this.atomic(this.body());
    if (this.take(/\(/y)) this.fail('conditional groups are not supported');
    if (this.take(/[aimsux]+\)/y)) this.fail('global flags not at the start of the expression');
    const [, on = '', off = ''] = this.take(/([aimsux]*)(?:-([imsx]+))?:/y) ?? this.fail('unknown extension');
    return `(?:${this.body([...this.flags, ...on].filter((flag) => !off.includes(flag)).join(''))})`;
  }

  private capture(name: string | undefined): string {
    const group = this.groups.length;
    this.groups.push(group);
    if (name !== undefined) {
      if (this.names.has(name)) this.fail(`redefinition of group name '${name}'`);
      this.names.set(name, group);
    }
    this.open.add(group);
    const source = this.body();
    this.open.delete(group);
    return `(<${group}>${source})`;
  }

  /** One character, escaped or not, or a class such as `\d`. */
  private member(): number | CharacterSet {
    if (!this.take(/\\/y)) return this.character();
    const set = this.take(/[dsw]/iy)?.[0];
    if (set) return { members: this.membersOf(set.toLowerCase()), negated: set < 'a' };
    const hex = this.take(/x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}/y);
    if (hex) return parseInt(hex[0].slice(1), 16);
    const octal = this.take(/[0-7]{1,3}/y);
    if (octal) return parseInt(octal[0], 8);
    const letter = this.take(/[a-z\d]/iy)?.[0];
    return letter ? (CONTROL_ESCAPES[letter] ?? this.fail(`bad escape \\${letter}`)) : this.character();
  }

  private membersOf(set: string): string {
    if (set === 's') return this.flags.includes('a') ? ASCII_SPACE : SPACE;
    if (this.isAscii) return `\\${set}`;
    return set === 'd' ? '\\p{Nd}' : WORD;
  }

  private otherCases(from: number, to: number): string {
    if (!this.foldsByHand || !this.flags.includes('i')) return '';
    let others = '';
    for (let code = from; code <= Math.min(to, this.flags.includes('a') ? 0x7f : 0x2000); code++) {
      const character = String.fromCodePoint(code);
      for (const other of [character.toLowerCase(), character.toUpperCase()]) {
        if (other !== character && other.length === 1) others += literal(other.charCodeAt(0));
      }
    }
    return others;
  }

  private characterClass(): string {
    const negated = this.take(/\^/y) !== null;
    const opposites: string[] = [];
    let members = '';
    do {
      if (this.at >= this.pattern.length) this.fail('unterminated character set');
      const from = this.member();
      const to = this.take(/-(?=[^\]])/y) ? this.member() : from;
      if (typeof from === 'number' && typeof to === 'number' && from <= to) {
        members += (from === to ? '' : `${literal(from)}-`) + literal(to) + this.otherCases(from, to);
      } else if (from !== to || typeof from === 'number') this.fail('bad character range');
      else if (from.negated) opposites.push(`[^${from.members}]`);
      else members += from.members;
    } while (!this.take(/\]/y));
    if (opposites.length === 0) return `[${negated ? '^' : ''}${members}]`;
    // Tested by lookahead, so that a character in several of the parts is never tried twice.
    return `(?:(?${negated ? '!' : '='}${[`[${members}]`, ...opposites].join('|')})[^])`;
  }
}

/** `flags` are Python's inline letters. A pattern for ASCII text alone needs no Unicode tables, and compiles faster. */
export function translateRegex(pattern: string, flags: string, asciiSubject: boolean): Translation {
  return new Translator(pattern, flags, asciiSubject).translate();
}
