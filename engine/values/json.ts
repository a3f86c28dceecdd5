import { LimitError, ParseError, PlayError } from './errors.js';
import { type Dict, Float, isDict, sourceText, Special, trust, typeName, type Value, Vaulted } from './model.js';
import { recordLayout } from './positions.js';
import { markProjectText } from './project-text.js';
import { compare, numberOf, floatText, integer, toText } from './python.js';
import { defined } from './python-objects.js';
import type { Source } from './source.js';

export interface JsonOptions {
  /** The text is the project's own: its strings may be templates, and positions are kept. */
  trusted?: boolean;
  /** Refuses text with more values than this, which take many times its size in memory. */
  mostValues?: number;
  /** False lets strings hold raw control characters, such as a newline. */
  strict?: boolean;
}

const DEEPEST_NESTING = 1000;
const NUMBER = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?/y;
const PLAIN_CHARACTERS = /[^"\\\x00-\x1f]*/y;
const ANY_CHARACTERS = /[^"\\]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const WORDS: readonly (readonly [string, Value])[] = [
  ['true', true],
  ['false', false],
  ['null', null],
  ['NaN', new Float(NaN)],
  ['Infinity', new Float(Infinity)],
  ['-Infinity', new Float(-Infinity)],
];

export function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** `JSON.parse` would round large integers, turn `1.0` into `1`, and move keys that look like numbers to the front. */
class Reader {
  private at: number;

  constructor(
    private readonly source: Source,
    private readonly text: string,
    private readonly trusted: boolean,
    private room: number,
    private readonly strict: boolean,
  ) {
    this.at = text.startsWith('\ufeff') ? 1 : 0;
  }

  document(): Value {
    const value = this.value(0);
    return this.peek() === undefined ? value : this.fail('Extra data');
  }

  private fail(reason: string): never {
    throw new ParseError(`JSON parsing failed: ${reason}.`, { position: { source: this.source, offset: this.at } });
  }

  private peek(): string | undefined {
    let next = this.text[this.at];
    while (next === ' ' || next === '\n' || next === '\r' || next === '\t') next = this.text[++this.at];
    return next;
  }

  private take(character: string): boolean {
    const found = this.peek() === character;
    if (found) this.at += 1;
    return found;
  }

  private value(depth: number): Value {
    if (depth > DEEPEST_NESTING) this.fail(`it nests more than ${DEEPEST_NESTING} deep`);
    if (--this.room < 0) throw new LimitError(`${this.source.path} holds too many JSON values.`);
    const first = this.peek();
    if (first === '"') return this.trustedString();
    if (first === '{') return this.object(depth);
    if (first === '[') return this.array(depth);
    NUMBER.lastIndex = this.at;
    const number = NUMBER.exec(this.text);
    if (number) {
      const [digits, fraction, exponent] = number;
      this.at += digits.length;
      if (fraction ?? exponent) return new Float(Number(digits));
      return digits.length < 16 ? Number(digits) + 0 : integer(BigInt(digits));
    }
    const [word, value] = WORDS.find(([name]) => this.text.startsWith(name, this.at)) ?? this.fail('Expecting value');
    this.at += word.length;
    return value;
  }

  private trustedString(): Value {
    const offset = this.at;
    const text = this.string();
    if (!this.trusted) return text;
    markProjectText(text);
    return trust(text, { source: this.source, offset });
  }

  private string(): string {
    const { text } = this;
    const start = this.at++;
    const plain = this.strict ? PLAIN_CHARACTERS : ANY_CHARACTERS;
    for (let escaped = false; ; escaped = true) {
      plain.lastIndex = this.at;
      plain.test(text);
      this.at = ESCAPE.lastIndex = plain.lastIndex;
      if (text[this.at] === '"') {
        this.at += 1;
        if (!escaped) return text.slice(start + 1, this.at - 1);
        const quoted = text.slice(start, this.at);
        return JSON.parse(this.strict ? quoted : quoted.replace(/[\0-\x1f]/g, unicodeEscape)) as string;
      }
      if (this.at === text.length) this.fail('Unterminated string');
      if (!ESCAPE.test(text)) this.fail(text[this.at] === '\\' ? 'Invalid escape' : 'Invalid control character');
      this.at = ESCAPE.lastIndex;
    }
  }

  /** Reads the entries of an array or object. `entry` notes where each part starts in `offsets`, if it is given. */
  private entries(container: Dict | Value[], closer: string, entry: (offsets?: number[]) => void): void {
    const offset = this.at++;
    const offsets = this.trusted ? [] : undefined;
    if (offsets) recordLayout(container, { source: this.source, offset, offsets });
    if (this.take(closer)) return;
    do {
      this.peek();
      entry(offsets);
    } while (this.take(','));
    if (!this.take(closer)) this.fail("Expecting ',' delimiter");
  }

  private array(depth: number): Value[] {
    const list: Value[] = [];
    this.entries(list, ']', (offsets) => {
      offsets?.push(this.at);
      list.push(this.value(depth + 1));
    });
    return list;
  }

  private object(depth: number): Value {
    const dict: Dict = new Map();
    this.entries(dict, '}', (offsets) => {
      const keyOffset = this.at;
      if (this.text[keyOffset] !== '"') this.fail('Expecting property name enclosed in double quotes');
      const key = this.trustedString();
      if (!this.take(':')) this.fail("Expecting ':' delimiter");
      this.peek();
      if (offsets && !dict.has(key)) offsets.push(keyOffset, this.at);
      dict.set(key, key === '__ansible_unsafe' && this.peek() === '"' ? this.string() : this.value(depth + 1));
    });
    return this.trusted && dict.size === 1 ? unwrap(dict) : dict;
  }
}

/** JSON has no tags, so Ansible writes `!unsafe` and `!vault` text as objects of one key. */
function unwrap(dict: Dict): Value {
  const ciphertext = sourceText(dict.get('__ansible_vault'));
  return ciphertext === undefined ? (dict.get('__ansible_unsafe') ?? dict) : new Vaulted(ciphertext);
}

export function parseJson(source: Source, options: JsonOptions = {}): Value {
  const { trusted = false, mostValues = Infinity, strict = true } = options;
  return new Reader(source, source.text, trusted, mostValues, strict).document();
}

/** The options of Python's `json.dumps`, with its defaults. */
export interface JsonStyle {
  indent?: number | string;
  sortKeys?: boolean;
  ensureAscii?: boolean;
  allowNan?: boolean;
  separators?: readonly [item: string, key: string];
}

function floatJson(number: number, allowNan = true): string {
  if (Number.isFinite(number)) return floatText(number);
  if (allowNan) return String(number);
  throw new PlayError(`Out of range float values are not JSON compliant: ${floatText(number)}`);
}

function keyText(key: Value): string {
  if (key instanceof Float) return floatJson(key.value);
  if (key === null || typeof key !== 'object') return String(key);
  const text = sourceText(key instanceof Special ? plainForm(key) : key);
  if (text === undefined) throw new PlayError(`keys must be str, int, float, bool or None, not ${typeName(key)}`);
  return text;
}

/** Ansible makes keys text first, so they sort as text, and `1` and `'1'` become one. */
export function withTextKeys(value: Value): Value {
  if (Array.isArray(value)) return value.map(withTextKeys);
  return isDict(value) ? new Map(Array.from(value, ([key, item]) => [keyText(key), withTextKeys(item)])) : value;
}

/** The text that Python's `json.dumps` gives. */
export function dumpJson(root: Value, style: JsonStyle = {}): string {
  const { indent, sortKeys = false, ensureAscii = true } = style;
  const [comma, colon] = style.separators ?? [indent === undefined ? ', ' : ',', ': '];
  const step = typeof indent === 'number' ? ' '.repeat(Math.max(indent, 0)) : (indent ?? '');

  const write = (value: Value, margin: string): string => {
    if (typeof value === 'string') return JSON.stringify(value);
    if (value === null || typeof value !== 'object') return String(value);
    if (value instanceof Float) return floatJson(value.value, style.allowNan);
    const inner = margin + step;
    if (Array.isArray(value)) {
      return value.length ? `[${inner}${value.map((item) => write(item, inner)).join(comma + inner)}${margin}]` : '[]';
    }
    if (!isDict(value)) return write(plainForm(value), margin);
    const entries = [...value];
    // Python cannot order keys of mixed kinds, as in `{on: 1, a: 2}`; showing a result must not fail on them.
    const order =
      sortKeys && entries.every(([key]) => numberOf(key) !== undefined) ? (key: Value): Value => key : keyText;
    if (sortKeys) entries.sort(([a], [b]) => compare(order(a), order(b)));
    const pairs = entries.map(([key, item]) => JSON.stringify(keyText(key)) + colon + write(item, inner));
    return pairs.length ? `{${inner}${pairs.join(comma + inner)}${margin}}` : '{}';
  };

  const text = write(root, indent === undefined ? '' : '\n');
  return ensureAscii ? text.replace(/[\x7f-\uffff]/g, unicodeEscape) : text;
}

function plainForm(value: Value): Value {
  if (value instanceof Vaulted) return new Map([['__ansible_vault', value.ciphertext]]);
  if (!(value instanceof Special)) return toText(value);
  defined(value);
  const data = value.toData();
  if (data === undefined) throw new PlayError(`Object of type '${value.typeName}' is not JSON serializable`);
  return data;
}
