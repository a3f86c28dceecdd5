import { type DateFields, DateTime } from './dates.js';
import { PlayError } from './errors.js';
import { toRepr } from './python.js';
import { MONTHS, SHORTHANDS, WEEKDAYS } from './strftime.js';

interface Parsed extends DateFields {
  hour12?: number;
  afternoon?: boolean;
  dayOfYear?: number;
  offset?: number;
}

type Directive = readonly [pattern: string, read: (text: string) => Partial<Parsed>];

const short = (names: readonly string[]): string => names.map((name) => name.slice(0, 3)).join('|');
const ignored = (): Partial<Parsed> => ({});
const ONE_TO_TWELVE = '1[0-2]|0?[1-9]';
const DAY: Directive = ['3[01]|[12]\\d|[0 ]?[1-9]', (text) => ({ day: Number(text) })];

function monthNamed(text: string): Partial<Parsed> {
  return { month: MONTHS.findIndex((name) => name.toLowerCase().startsWith(text.toLowerCase())) + 1 };
}

function zone(text: string): Partial<Parsed> {
  const [hours = 0, minutes = 0, seconds = 0] = text.match(/\d\d/g)?.map(Number) ?? [];
  const size = hours * 3600 + minutes * 60 + seconds;
  return { offset: text.startsWith('-') ? 0 - size : size };
}

const DIRECTIVES: Readonly<Record<string, Directive>> = {
  a: [short(WEEKDAYS), ignored],
  A: [WEEKDAYS.join('|'), ignored],
  b: [short(MONTHS), monthNamed],
  B: [MONTHS.join('|'), monthNamed],
  d: DAY,
  e: DAY,
  f: ['\\d{1,6}', (text) => ({ microsecond: Number(text.padEnd(6, '0')) })],
  H: ['2[0-3]|[01]?\\d', (text) => ({ hour: Number(text) })],
  I: [ONE_TO_TWELVE, (text) => ({ hour12: Number(text) })],
  j: ['36[0-6]|3[0-5]\\d|[12]\\d\\d|0?[1-9]\\d|0{0,2}[1-9]', (text) => ({ dayOfYear: Number(text) })],
  m: [ONE_TO_TWELVE, (text) => ({ month: Number(text) })],
  M: ['[0-5]?\\d', (text) => ({ minute: Number(text) })],
  p: ['am|pm', (text) => ({ afternoon: /p/i.test(text) })],
  S: ['[0-5]?\\d', (text) => ({ second: Number(text) })],
  u: ['[1-7]', ignored],
  w: ['[0-6]', ignored],
  y: ['\\d\\d', (text) => ({ year: Number(text) + (Number(text) <= 68 ? 2000 : 1900) })],
  Y: ['\\d{4}', (text) => ({ year: Number(text) })],
  z: ['[-+]\\d\\d:?[0-5]\\d(?::?[0-5]\\d)?|Z', zone],
  Z: ['[a-z]{3,5}', ignored],
  '%': ['%', ignored],
};

/** Python's `datetime.strptime`, in the C locale. */
export function strptime(text: string, format: string): DateTime {
  const readers: Directive[1][] = [];
  const pattern = format
    .replace(/%(.)/g, (whole, name: string) => SHORTHANDS[name] ?? whole)
    .replace(/%(.?)|(\s+)|\W/g, (whole, name?: string, space?: string) => {
      if (name === undefined) return space ? '\\s+' : `\\${whole}`;
      const directive = DIRECTIVES[name];
      if (!directive) throw new PlayError(`'${name}' is a bad directive in format '${format}'`);
      readers.push(directive[1]);
      return `(${directive[0]})`;
    });
  const match = new RegExp(`^${pattern}`, 'i').exec(text);
  if (match?.[0] !== text) throw new PlayError(`time data ${toRepr(text)} does not match format ${toRepr(format)}`);

  const parsed: Parsed = { year: 1900, month: 1, day: 1 };
  readers.forEach((read, index) => Object.assign(parsed, read(match[index + 1]!)));
  if (parsed.hour12 !== undefined) parsed.hour = (parsed.hour12 % 12) + (parsed.afternoon ? 12 : 0);
  if (parsed.dayOfYear === undefined) return DateTime.of(parsed, parsed.offset);
  const newYear = DateTime.of({ ...parsed, month: 1, day: 1 }, parsed.offset);
  return newYear.shifted(BigInt(parsed.dayOfYear - 1) * 86_400_000_000n);
}
