import { codeOfName } from './character-names.js';
import { PlayError } from './errors.js';
import { Float, isDict, type Value } from './model.js';
import { integer } from './python.js';

const DEEPEST = 200;
const ESCAPE = /\\(?:([0-7]{1,3})|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})|N\{([^}]*)\}|([^]))/g;
const ESCAPED: Record<string, string> = {
  '\n': '',
  '\\': '\\',
  "'": "'",
  '"': '"',
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** Reads the escapes in the body of a Python string. An unknown escape keeps its backslash. */
export function unescapeString(body: string): string {
  return body.replace(
    ESCAPE,
    (whole, octal?: string, x?: string, u?: string, wide?: string, name?: string, letter?: string) => {
      if (letter !== undefined && !'xuUN'.includes(letter)) return ESCAPED[letter] ?? whole;
      const code = name ? (codeOfName(name) ?? NaN) : octal ? parseInt(octal, 8) : parseInt(x ?? u ?? wide ?? '', 16);
      if (code <= 0x10ffff) return String.fromCodePoint(code);
      throw new PlayError(`the escape ${whole} is incomplete or unknown`);
    },
  );
}

/** A Python number, given without its sign. */
export function readNumber(written: string): Value {
  const digits = written.replaceAll('_', '');
  return /^0[box]|^\d+$/i.test(digits) ? integer(BigInt(digits)) : new Float(Number(digits));
}

const DIGITS = String.raw`\d(?:_?\d)*`;
export const INTEGER_PATTERN = String.raw`0b(?:_?[01])+|0o(?:_?[0-7])+|0x(?:_?[\da-f])+|[1-9](?:_?\d)*|0(?:_?0)*`;
const EXPONENT = `e[-+]?${DIGITS}`;
export const FLOAT_PATTERN = String.raw`${DIGITS}(?:\.${DIGITS}(?:${EXPONENT})?|${EXPONENT})`;
const BARE_POINT = String.raw`(?:${DIGITS}\.|\.${DIGITS})(?:${EXPONENT})?`;

const NUMBER = new RegExp(String.raw`([-+]?)\s*(${FLOAT_PATTERN}|${BARE_POINT}|${INTEGER_PATTERN})`, 'iy');
const STRING = /([ubr]?)('''|"""|'|")((?:(?!\2)[^\\]|\\[^])*)\2/iy;
const PYTHON_WORD = /True|False|None/y;
const WORD = /True|False|None|true|false|null/y;
const SPACE = /(?:\s|#.*)*/y;

class LiteralReader {
  private at = 0;
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly words: RegExp,
  ) {}

  private take(pattern: RegExp): RegExpExecArray | null {
    SPACE.lastIndex = this.at;
    pattern.lastIndex = this.at + SPACE.exec(this.text)![0].length;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private need(pattern: RegExp): RegExpExecArray {
    const match = this.take(pattern);
    if (!match || this.depth > DEEPEST) throw new PlayError('not a literal');
    return match;
  }

  private items<T>(end: RegExp, read: () => T): T[] {
    const items: T[] = [];
    this.depth++;
    while (!this.take(end)) {
      items.push(read());
      if (this.take(end)) break;
      this.need(/,/y);
    }
    this.depth--;
    return items;
  }

  /** One value, or several with commas between. A tuple is read as a list. */
  bareTuple(end: RegExp): Value {
    this.depth++;
    const first = this.value();
    this.depth--;
    if (this.take(end)) return first;
    this.need(/,/y);
    return [first, ...this.items(end, () => this.value())];
  }

  private value(): Value {
    const word = this.take(this.words)?.[0];
    if (word) return /^n/i.test(word) ? null : /^t/i.test(word);
    const number = this.take(NUMBER);
    if (number) return signed(number[1] === '-', readNumber(number[2]!));
    const text = this.strings();
    if (text !== undefined) return text;
    const [opener] = this.need(/[[({]/y);
    if (opener === '[') return this.items(/\]/y, () => this.value());
    if (opener === '(') return this.take(/\)/y) ? [] : this.bareTuple(/\)/y);
    return new Map(this.items(/\}/y, () => this.entry()));
  }

  private strings(): string | undefined {
    let text: string | undefined;
    for (let part = this.take(STRING); part; part = this.take(STRING)) {
      text = (text ?? '') + (/r/i.test(part[1]!) ? part[3]! : unescapeString(part[3]!));
    }
    return text;
  }

  private entry(): [Value, Value] {
    const key = this.value();
    if (isDict(key) || Array.isArray(key)) throw new PlayError('not a key');
    this.need(/:/y);
    return [key, this.value()];
  }
}

function signed(isNegative: boolean, size: Value): Value {
  if (!isNegative) return size;
  return size instanceof Float ? new Float(-size.value) : integer(-BigInt(size as number | bigint));
}

/**
 * The value that text spells as a Python or JSON literal, if it does. A lone `true`, `false` or `null` is not one:
 * Python reads those as names. Without `json`, as in INI inventories, they are names at any depth.
 */
export function parseLiteral(text: string, { json = true } = {}): Value | undefined {
  if (/^\s*(?:true|false|null)\b/.test(text)) return undefined;
  try {
    return new LiteralReader(text, json ? WORD : PYTHON_WORD).bareTuple(/$/y);
  } catch (error) {
    if (error instanceof PlayError) return undefined;
    throw error;
  }
}
