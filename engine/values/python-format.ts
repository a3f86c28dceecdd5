import { PlayError } from './errors.js';
import { Float, isDict, Tuple, typeName, type Value } from './model.js';
import { fixed, general, isNegative, scientific } from './python-digits.js';
import { checkTextLength } from './python-limits.js';
import { defined, PythonObject } from './python-objects.js';
import { escapeCharacter, floatText, lengthOf, numberOf, toRepr, toStr } from './python.js';

const MOST_PLACES = 10_000;
const BASES: Record<string, number> = { b: 2, o: 8, x: 16, X: 16 };

/** What `%` formatting and `format()` have in common. */
interface Layout {
  fill: string;
  align: string | undefined;
  sign: string;
  hasUnsignedZero?: boolean;
  isAlternate: boolean;
  width: number;
  grouping?: string;
  precision: number | undefined;
  type: string;
}

function pad(prefix: string, body: string, { fill, align, width }: Layout, usualAlign: string): string {
  checkTextLength(width);
  const room = Math.max(0, width - prefix.length - lengthOf(body));
  const side = align ?? usualAlign;
  if (side === '=') return prefix + fill.repeat(room) + body;
  const before = side === '<' ? 0 : side === '^' ? Math.floor(room / 2) : room;
  return fill.repeat(before) + prefix + body + fill.repeat(room - before);
}

function layOutText(text: string, layout: Layout, usualAlign: string): string {
  const { precision } = layout;
  return pad('', precision === undefined ? text : [...text].slice(0, precision).join(''), layout, usualAlign);
}

function layOutNumber(negative: boolean, body: string, layout: Layout): string {
  const { sign, isAlternate, type, grouping } = layout;
  const prefix = (negative ? '-' : sign.replace('-', '')) + (isAlternate && type in BASES ? `0${type}` : '');
  const cased = /[A-Z]/.test(type) ? body.toUpperCase() : body;
  return pad(prefix, grouping ? group(cased, layout, prefix.length) : cased, layout, '>');
}

function group(body: string, { grouping, type, fill, align, width }: Layout, prefixLength: number): string {
  const size = type in BASES ? 4 : 3;
  const digits = (type in BASES ? /^\w*/ : /^\d*/).exec(body)![0];
  if (!digits) return body;
  const rest = body.slice(digits.length);
  checkTextLength(width);
  const room = fill === '0' && align === '=' ? width - prefixLength - rest.length : 0;
  const padded = digits.padStart(room - Math.floor((room - 1) / (size + 1)), '0');
  const groups: string[] = [];
  for (let end = padded.length; end > 0; end -= size) groups.push(padded.slice(Math.max(0, end - size), end));
  return groups.reverse().join(grouping) + rest;
}

function layOutInteger(number: bigint, layout: Layout): string {
  const digits = (number < 0n ? -number : number).toString(BASES[layout.type] ?? 10);
  checkTextLength(layout.precision ?? 0);
  return layOutNumber(number < 0n, digits.padStart(layout.precision ?? 0, '0'), layout);
}

function layOutFloat(number: number, layout: Layout): string {
  if ((layout.precision ?? 0) > MOST_PLACES) throw new PlayError(`The precision is past the limit of ${MOST_PLACES}`);
  const size = Math.abs(layout.type === '%' ? number * 100 : number);
  const digits = Number.isFinite(size) ? floatDigits(size, layout) : floatText(size);
  const pointed = layout.isAlternate ? digits.replace(/^\d+(?=e|$)/, '$&.') : digits;
  const isSigned = isNegative(number) && !(layout.hasUnsignedZero && Number(digits) === 0);
  return layOutNumber(isSigned, layout.type === '%' ? `${pointed}%` : pointed, layout);
}

function floatDigits(size: number, { type, precision, isAlternate }: Layout): string {
  if (/[fF%]/.test(type)) return fixed(size, precision ?? 6);
  if (/[eE]/.test(type)) return scientific(size, precision ?? 6);
  if (!type && precision === undefined) return floatText(size);
  const count = (precision ?? 6) || 1;
  const full = general(size, count, type ? count : count - 1);
  const digits = isAlternate || !full.includes('.') ? full : full.replace(/\.?0*(?=e|$)/, '');
  return type || /[.e]/.test(digits) ? digits : `${digits}.0`;
}

function character(code: number | bigint): string {
  if (code < 0 || code > 0x10ffff) throw new PlayError('%c arg not in range(0x110000)');
  return String.fromCodePoint(Number(code));
}

/** The conversions `s`, `r` and `a`. */
export function convertToText(value: Value, conversion: string): string {
  if (conversion === 's') return toStr(value);
  return conversion === 'r' ? toRepr(value) : toRepr(value).replace(/[^\0-\x7f]/gu, escapeCharacter);
}

const SPEC = /^(?:([^])?([<>=^]))?([-+ ])?(z)?(#)?(0)?(\d+)?([,_])?(?:\.(\d+))?([a-zA-Z%])?$/u;

/** Python's `format(value, spec)`. */
export function formatValue(value: Value, spec: string): string {
  if (!spec) return toStr(value);
  if (value instanceof PythonObject && value.format) return value.format(spec);
  const parts = SPEC.exec(spec);
  const text = parts && formatByLayout(defined(value), readSpec(parts, typeof value === 'string'));
  if (typeof text === 'string') return text;
  throw new PlayError(`Invalid format specifier '${spec}' for object of type '${typeName(value)}'`);
}

function readSpec(parts: RegExpExecArray, isText: boolean): Layout {
  const [, fill, align, sign = '', unsignedZero, alternate, zero, width, grouping, precision, type = ''] = parts;
  return {
    fill: fill ?? zero ?? ' ',
    align: align ?? (zero && !isText ? '=' : undefined),
    sign,
    hasUnsignedZero: Boolean(unsignedZero),
    isAlternate: Boolean(alternate),
    width: Number(width ?? 0),
    grouping,
    precision: precision === undefined ? undefined : Number(precision),
    type,
  };
}

function formatByLayout(value: Value, layout: Layout): string | undefined {
  const { type, sign, grouping, isAlternate, align, precision } = layout;
  if (typeof value === 'string') {
    const fits = /^s?$/.test(type) && !sign && !grouping && !isAlternate && align !== '=';
    return fits ? layOutText(value, layout, '<') : undefined;
  }
  const number = numberOf(value);
  if (number === undefined || (grouping === ',' && type in BASES) || (grouping && /[cn]/.test(type))) return undefined;
  if (!(value instanceof Float) && /^[bcdnoxX]?$/.test(type)) {
    if (precision !== undefined) return undefined;
    return type === 'c' ? pad('', character(number), layout, '>') : layOutInteger(BigInt(number), layout);
  }
  return /^[eEfFgGn%]?$/.test(type) ? layOutFloat(Number(number), layout) : undefined;
}

const PERCENT = /%(?:\(([^)]*)\))?([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?[hlL]?([^]?)/g;

/** Python's `text % operand`: a tuple gives several values, a dict gives named ones. */
export function percentFormat(text: string, operand: Value): string {
  const queue = operand instanceof Tuple ? [...operand] : [operand];
  const next = (): Value => {
    if (queue.length === 0) throw new PlayError('not enough arguments for format string');
    return queue.shift()!;
  };
  const size = (written: string): number => Number(written === '*' ? wholeNumber(next(), '*') : written);
  const fill = (whole: string, key: string | undefined, flags: string, ...rest: (string | undefined)[]): string => {
    if (whole === '%%') return '%';
    const [width = '', precision, type] = rest;
    if (!type) throw new PlayError('incomplete format');
    const layout = readFlags(flags, size(width), precision === undefined ? undefined : size(precision), type);
    return percentField(key === undefined ? next() : namedField(operand, key), layout);
  };
  const result = text.replace(PERCENT, fill);
  const mayBeUnused = isDict(operand) || (Array.isArray(operand) && !(operand instanceof Tuple));
  if (queue.length > 0 && !mayBeUnused) throw new PlayError('not all arguments converted during string formatting');
  return result;
}

function readFlags(flags: string, width: number, precision: number | undefined, type: string): Layout {
  const isLeft = flags.includes('-') || width < 0;
  const isZeroed = flags.includes('0') && !isLeft && !'srac'.includes(type);
  return {
    fill: isZeroed ? '0' : ' ',
    align: isLeft ? '<' : isZeroed ? '=' : '>',
    sign: flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '',
    isAlternate: flags.includes('#'),
    width: Math.abs(width),
    precision: precision && Math.max(0, precision),
    type,
  };
}

function namedField(operand: Value, key: string): Value {
  if (!isDict(operand)) throw new PlayError('format requires a mapping');
  const value = operand.get(key);
  if (value === undefined) throw new PlayError(`The format names the key '${key}', which the mapping lacks`);
  return value;
}

function wholeNumber(value: Value, type: string): number | bigint {
  const number = value instanceof Float ? undefined : numberOf(defined(value));
  if (number === undefined) throw new PlayError(`%${type} format: an integer is required, not ${typeName(value)}`);
  return number;
}

function percentField(value: Value, layout: Layout): string {
  const { type } = layout;
  if ('sra'.includes(type)) return layOutText(convertToText(value, type), layout, '>');
  if (type === 'c') {
    const isCharacter = typeof value === 'string' && lengthOf(value) === 1;
    return pad('', isCharacter ? value : character(wholeNumber(value, type)), layout, '>');
  }
  if ('oxX'.includes(type)) return layOutInteger(BigInt(wholeNumber(value, type)), layout);
  if (!'diueEfFgG'.includes(type)) throw new PlayError(`unsupported format character '${type}'`);
  const number = numberOf(defined(value));
  if (number === undefined) throw new PlayError(`%${type} format: a real number is required, not ${typeName(value)}`);
  if (!'diu'.includes(type)) return layOutFloat(Number(number), layout);
  if (typeof number === 'bigint') return layOutInteger(number, layout);
  if (!Number.isFinite(number)) throw new PlayError(`cannot convert float ${floatText(number)} to integer`);
  return layOutInteger(BigInt(Math.trunc(number)), layout);
}
