import { fromBytes } from './bytes.js';
import { DateTime } from './dates.js';
import { Float, type Value } from './model.js';
import { integer } from './python.js';

/** Gives the value of unquoted text: the text itself if it spells nothing else. */
export type ScalarResolver = (text: string) => Value;

const WORDS = new Map<string, Value>([
  ...['', '~', 'null', 'Null', 'NULL'].map((word) => [word, null] as const),
  ...['yes', 'Yes', 'YES', 'true', 'True', 'TRUE', 'on', 'On', 'ON'].map((word) => [word, true] as const),
  ...['no', 'No', 'NO', 'false', 'False', 'FALSE', 'off', 'Off', 'OFF'].map((word) => [word, false] as const),
]);
const SMALL_INTEGER = /^(?:0|-?[1-9]\d{0,14})$/;
const INTEGER = /^[-+]?(?:0b_*[01][01_]*|0x_*[\da-fA-F][\da-fA-F_]*|0[0-7_]*|[1-9][\d_]*(?::[0-5]?\d)*)$/;
const FLOAT =
  /^(?:(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?|[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;
const DATE = /^(\d{4})-(\d\d)-(\d\d)$/;
const DATE_TIME =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(?:(Z)|([-+])(\d\d?)(?::(\d\d))?))?$/;

function readInteger(text: string): number | bigint {
  const digits = text.replace(/^[-+]|_/g, '').replace(/^0(?=\d)/, '0o');
  const size = digits.split(':').reduce((sum, part) => sum * 60n + BigInt(part), 0n);
  return integer(text.startsWith('-') ? -size : size);
}

function readFloat(text: string): Float {
  const digits = text.replace(/^[-+]|_/g, '').replace(/\.inf/i, 'Infinity');
  const size = digits.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
  return new Float(text.startsWith('-') ? -size : size);
}

function readTimestamp(match: RegExpExecArray): DateTime {
  const [year = 0, month = 0, day = 0, hour, minute, second] = match.slice(1, 7).map(Number);
  if (hour === undefined) return DateTime.of({ year, month, day }, undefined, 'date');
  const [digits = '', utc, sign, hours, minutes = 0] = match.slice(7);
  const microsecond = Number(digits.slice(0, 6).padEnd(6, '0'));
  const shift = Number(hours) * 3600 + Number(minutes) * 60;
  const offset = utc ? 0 : sign === '+' ? shift : sign === '-' ? 0 - shift : undefined;
  return DateTime.of({ year, month, day, hour, minute, second, microsecond }, offset);
}

/** Whether unquoted text would load as something other than a string. */
export function spellsOtherType(text: string): boolean {
  return (
    WORDS.has(text) ||
    [INTEGER, FLOAT, DATE, DATE_TIME, /^(?:<<|=|[-+]?0[bx]_+)$/].some((pattern) => pattern.test(text))
  );
}

/** YAML 1.1 as Ansible reads it: `yes` is true and `0644` is octal, but `y` and `1e3` are text. */
export function resolveScalar(text: string): Value {
  // Every number and date starts with a sign, a dot or a digit.
  if (!(text.charCodeAt(0) <= 57)) {
    const word = text.length <= 5 ? WORDS.get(text) : undefined;
    return word === undefined ? text : word;
  }
  if (SMALL_INTEGER.test(text)) return Number(text);
  if (INTEGER.test(text)) return readInteger(text);
  if (FLOAT.test(text)) return readFloat(text);
  const timestamp = DATE.exec(text) ?? DATE_TIME.exec(text);
  return timestamp ? readTimestamp(timestamp) : text;
}

/** The value of text under one of YAML's own tags, such as `!!int`; undefined if the text does not fit the tag. */
export function resolveTagged(tag: string, text: string): Value | undefined {
  if (tag === 'str' || tag === 'python/unicode') return text;
  if (tag === 'null') return null;
  if (tag === 'binary') return fromBytes(Buffer.from(text, 'base64'), 'utf8');
  if (tag === 'float' && /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i.test(text)) return readFloat(text);
  const value = resolveScalar(tag === 'bool' ? text.toLowerCase() : text);
  const fits: Record<string, boolean> = {
    bool: typeof value === 'boolean',
    int: INTEGER.test(text),
    float: value instanceof Float,
    timestamp: value instanceof DateTime,
  };
  return fits[tag] === true ? value : undefined;
}
