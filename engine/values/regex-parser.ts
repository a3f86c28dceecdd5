import { codeOfName } from './character-names.js';
import { PlayError } from './errors.js';
import { inEveryCase } from './regex-case.js';
import {
  type Anchor,
  type Category,
  choiceOf,
  type Node,
  type Range,
  type Sequence,
  type Tree,
  widthOf,
} from './regex-tree.js';

export const CONTROL_ESCAPES: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

const DEEPEST_NESTING = 200;
const MOST_REPEATS = 2 ** 32 - 2;
const SIGNS: Readonly<Record<string, Range>> = { '*': [0, Infinity], '+': [1, Infinity], '?': [0, 1] };
/** What each anchor means, and what it means with the `m` flag if that differs. */
const PLACES: Readonly<Record<string, readonly Anchor['place'][]>> = {
  '^': ['start', 'lineStart'],
  $: ['lastLineEnd', 'lineEnd'],
  '\\A': ['start'],
  '\\Z': ['end'],
  '\\b': ['wordEdge'],
  '\\B': ['noWordEdge'],
};

function isIdentifier(name: string): boolean {
  return /^[\p{XID_Start}_]\p{XID_Continue}*$/u.test(name);
}

class Parser {
  private readonly names = new Map<string, number>();
  /** The width of each group that has been closed. */
  private readonly widths = new Map<number, Range>();
  private groupCount = 0;
  /** A condition may name a group that comes later, so it is checked at the end. */
  private highestCondition = 0;
  /** Inside a look-behind, how many groups came before it. */
  private groupsBeforeLook = Infinity;
  private depth = 0;
  private at = 0;

  constructor(
    private readonly pattern: string,
    private flags: string,
  ) {}

  tree(): Tree {
    for (let global; (global = this.token(/\(\?([aimsux]+)\)/y));) this.flags = this.checked(this.flags + global[1]);
    const body = choiceOf(this.alternatives());
    if (this.at < this.pattern.length) this.fail('unbalanced parenthesis');
    if (this.highestCondition > this.groupCount) this.fail(`invalid group reference ${this.highestCondition}`);
    return { body, groupCount: this.groupCount, names: this.names };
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

  /** Takes what follows any comments and, in a verbose pattern, white space. */
  private token(token: RegExp): RegExpExecArray | null {
    const verbose = this.flags.includes('x');
    while (this.take(/\(\?#(?:[^\\)]|\\[^])*\)/y) ?? (verbose && this.take(/[\t-\r ]+|#(?:[^\\\n]|\\[^])*/y)));
    return this.take(token);
  }

  private get ascii(): boolean {
    return this.flags.lastIndexOf('a') > this.flags.lastIndexOf('u');
  }

  private checked(flags: string): string {
    return flags.includes('a') && flags.includes('u') ? this.fail("the flags 'a' and 'u' are incompatible") : flags;
  }

  private alternatives(): Sequence[] {
    const options: Sequence[] = [];
    do {
      const items: Sequence[] = [];
      while (!this.token(/(?=[|)]|$)/y)) items.push(this.anchor() ?? this.repeated(this.atom()));
      options.push(items.flat());
    } while (this.take(/\|/y));
    return options;
  }

  private anchor(): Sequence | undefined {
    const places = PLACES[this.take(/[$^]|\\[AZbB]/y)?.[0] ?? ''];
    return places && [{ kind: 'anchor', place: places.at(this.flags.includes('m') ? -1 : 0)!, ascii: this.ascii }];
  }

  private quantifier(): Range | undefined {
    const found = this.token(/[*+?]|\{(?!\})(\d*)(?:,(\d*))?\}/y);
    if (!found) return undefined;
    const [sign, min = '', max = min] = found;
    if (Math.max(Number(min), Number(max)) > MOST_REPEATS) this.fail('the repetition number is too large');
    if (max && Number(max) < Number(min)) this.fail('min repeat greater than max repeat');
    return SIGNS[sign] ?? [Number(min), max ? Number(max) : Infinity];
  }

  private repeated(body: Sequence): Sequence {
    const [min, max = 0] = this.quantifier() ?? [];
    if (min === undefined) return body;
    const manner = this.take(/[?+]/y)?.[0];
    if (this.quantifier()) this.fail('multiple repeat');
    if (manner !== '+') return [{ kind: 'repeat', body, min, max, lazy: manner === '?' }];
    // A possessive repeat gives nothing back, not even from one round to the next.
    const round: Sequence = body.every(({ kind }) => kind === 'set') ? body : [{ kind: 'atomic', body }];
    return [{ kind: 'atomic', body: [{ kind: 'repeat', body: round, min, max, lazy: false }] }];
  }

  private atom(): Sequence {
    if (this.quantifier()) this.fail('nothing to repeat');
    if (this.take(/\(/y)) return this.group();
    if (this.take(/\[/y)) return [this.characterClass()];
    if (this.take(/\./y)) return [this.set(this.flags.includes('s') ? [] : [[10, 10]], [], true)];
    const reference = this.take(/\\(?![0-7]{3})([1-9]\d?)/y);
    if (reference) return [this.reference(Number(reference[1]))];
    const member = this.member();
    return [typeof member === 'number' ? this.set([[member, member]], []) : this.set([], [member])];
  }

  private set(ranges: Range[], categories: Category[], negated = false): Node {
    if (this.flags.includes('i')) ranges = inEveryCase(ranges, this.ascii);
    return { kind: 'set', negated, ranges, categories };
  }

  private reference(group: number): Node {
    if (group > this.groupCount) this.fail(`invalid group reference ${group}`);
    const width = this.widths.get(group) ?? this.fail('cannot refer to an open group');
    if (group > this.groupsBeforeLook) this.fail('cannot refer to a group of the same look-behind');
    return { kind: 'reference', group, width, ignoreCase: this.flags.includes('i'), ascii: this.ascii };
  }

  /** The alternatives up to a closing parenthesis. */
  private enclosed(flags = this.flags): Sequence[] {
    if (++this.depth > DEEPEST_NESTING) this.fail(`it nests more than ${DEEPEST_NESTING} deep`);
    const outer = this.flags;
    this.flags = flags;
    const options = this.alternatives();
    this.flags = outer;
    this.depth -= 1;
    return this.take(/\)/y) ? options : this.fail('missing ), unterminated subpattern');
  }

  private group(): Sequence {
    const name = this.take(/\?P<([^>]*)>/y)?.[1];
    if (name !== undefined || !this.take(/\?/y)) return [this.capture(name)];
    const reference = this.take(/P=([^)]*)\)/y);
    if (reference) return [this.reference(this.named(reference[1]!))];
    const look = this.take(/(<?)([=!])/y);
    if (look) return [this.look(look[1] === '<', look[2] === '!')];
    if (this.take(/>/y)) return [{ kind: 'atomic', body: choiceOf(this.enclosed()) }];
    const condition = this.take(/\(([^)]*)\)/y);
    if (condition) return [this.conditional(condition[1]!)];
    if (this.take(/[aimsux]+\)/y)) this.fail('global flags not at the start of the expression');
    const [, on = '', off = ''] = this.take(/([aimsux]*)(?:-([imsx]+))?:/y) ?? this.fail('unknown extension');
    if ([...on].some((flag) => off.includes(flag))) this.fail('flag turned on and off');
    const flags = [...this.flags, ...this.checked(on)].filter((flag) => !off.includes(flag));
    return choiceOf(this.enclosed(flags.join('')));
  }

  private named(name: string): number {
    return this.names.get(name) ?? this.fail(`unknown group name '${name}'`);
  }

  private capture(name: string | undefined): Node {
    const group = ++this.groupCount;
    if (name !== undefined) {
      if (!/^[a-z_]\w*$/i.test(name) && !isIdentifier(name)) this.fail(`bad character in group name '${name}'`);
      if (this.names.has(name)) this.fail(`redefinition of group name '${name}'`);
      this.names.set(name, group);
    }
    const body = choiceOf(this.enclosed());
    this.widths.set(group, widthOf(body));
    return { kind: 'group', group, body };
  }

  private look(behind: boolean, negated: boolean): Node {
    const outer = this.groupsBeforeLook;
    if (behind) this.groupsBeforeLook = Math.min(outer, this.groupCount);
    const body = choiceOf(this.enclosed());
    this.groupsBeforeLook = outer;
    if (behind && new Set(widthOf(body)).size > 1) this.fail('look-behind requires fixed-width pattern');
    return { kind: 'look', body, behind, negated };
  }

  private conditional(name: string): Node {
    const group = /^\d+$/.test(name) ? Number(name) : this.named(name);
    if (group === 0) this.fail('bad group number');
    // In a look-behind a condition must obey the rules for a reference.
    if (this.groupsBeforeLook < Infinity) this.reference(group);
    this.highestCondition = Math.max(this.highestCondition, group);
    const [yes = [], no = [], third] = this.enclosed();
    if (third) this.fail('a conditional has more than two branches');
    return { kind: 'conditional', group, options: [yes, no] };
  }

  private character(): number {
    return (this.take(/[^]/uy) ?? this.fail('unexpected end of pattern'))[0].codePointAt(0)!;
  }

  /** One character, escaped or not, or a category such as `\d`. */
  private member(): number | Category {
    if (!this.take(/\\/y)) return this.character();
    const category = this.take(/[dsw]/iy);
    if (category) return { letter: category[0], ascii: this.ascii };
    if (this.flags.includes('b') && this.take(/[uUN]/y)) this.fail('a pattern for bytes has no \\u, \\U or \\N');
    const hex = this.take(/x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}/y);
    if (hex) return parseInt(hex[0].slice(1), 16);
    const octal = this.take(/(?![4-7][0-7]{2})[0-7]{1,3}/y);
    if (octal) return parseInt(octal[0], 8);
    const name = this.take(/N\{([^}]*)\}/y)?.[1];
    if (name !== undefined) return codeOfName(name) ?? this.fail(`undefined character name '${name}'`);
    const letter = this.take(/[a-z\d]/iy)?.[0];
    return letter ? (CONTROL_ESCAPES[letter] ?? this.fail(`bad escape \\${letter}`)) : this.character();
  }

  private characterClass(): Node {
    const negated = this.take(/\^/y) !== null;
    const ranges: Range[] = [];
    const categories: Category[] = [];
    do {
      if (this.at >= this.pattern.length) this.fail('unterminated character set');
      const from = this.member();
      const to = this.take(/-(?=[^\]])/y) ? this.member() : from;
      if (typeof from === 'number' && typeof to === 'number' && from <= to) ranges.push([from, to]);
      else if (from !== to || typeof from === 'number') this.fail('bad character range');
      else categories.push(from);
    } while (!this.take(/\]/y));
    return this.set(ranges, categories, negated);
  }
}

/** Reads a pattern in Python's syntax. `flags` are its inline letters, and `b` if it is for bytes. */
export function parseRegex(pattern: string, flags: string): Tree {
  return new Parser(pattern, flags).tree();
}
