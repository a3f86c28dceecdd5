import { type DateFields, DateTime } from './dates.js';
import { PlayError } from './errors.js';
import { toRepr } from './python.js';
import { MONTHS, SHORTHANDS, weekday, WEEKDAYS } from './strftime.js';

interface Parsed extends DateFields {
  hour12?: number;
  afternoon?: boolean;
  dayOfYear?: number;
  offset?: number;
  /** From 0 for Monday. */
  weekday?: number;
  week?: { number: number; startsOn: number };
  isoYear?: number;
  isoWeek?: number;
}

type Directive = readonly [pattern: string, read: (text: string) => Partial<Parsed>];

const short = (names: readonly string[]): string => names.map((name) => name.slice(0, 3)).join('|');
const ignored = (): Partial<Parsed> => ({});
const ONE_TO_TWELVE = '1[0-2]|0?[1-9]';
const DAY: Directive = ['3[01]|[12]\\d|[0 ]?[1-9]', (text) => ({ day: Number(text) })];

function monthNamed(text: string): Partial<Parsed> {
  return { month: MONTHS.findIndex((name) => name.toLowerCase().startsWith(text.toLowerCase())) + 1 };
}

function weekdayNamed(text: string): Partial<Parsed> {
  return { weekday: (WEEKDAYS.findIndex((name) => name.toLowerCase().startsWith(text.toLowerCase())) + 6) % 7 };
}

function weekFrom(startsOn: number): Directive {
  return ['5[0-3]|[0-4]?\\d', (text) => ({ week: { number: Number(text), startsOn } })];
}

/** The day of the year that a week and a weekday name. It may lie in the year before or after. */
function dayByWeek({ year, week, isoYear, isoWeek, weekday: day }: Parsed): number | undefined {
  const weekdayOf = (inJanuary: number): number =>
    weekday(DateTime.of({ year: isoYear ?? year, month: 1, day: inJanuary }).clock);
  if (isoYear !== undefined || isoWeek !== undefined) {
    if (isoYear === undefined || isoWeek === undefined || day === undefined) {
      throw new PlayError("'%G' and '%V' must be used together, and with a weekday");
    }
    return 4 - weekdayOf(4) + (isoWeek - 1) * 7 + day;
  }
  if (!week || day === undefined) return undefined;
  const [first = 0, wanted = 0] = [weekdayOf(1), day].map((each) => (each + 7 - week.startsOn) % 7);
  return 1 + wanted + (week.number === 0 ? -first : ((7 - first) % 7) + (week.number - 1) * 7);
}

function zone(text: string): Partial<Parsed> {
  const [hours = 0, minutes = 0, seconds = 0] = text.match(/\d\d/g)?.map(Number) ?? [];
  const size = hours * 3600 + minutes * 60 + seconds;
  return { offset: text.startsWith('-') ? 0 - size : size };
}

const DIRECTIVES: Readonly<Record<string, Directive>> = {
  a: [short(WEEKDAYS), weekdayNamed],
  A: [WEEKDAYS.join('|'), weekdayNamed],
  b: [short(MONTHS), monthNamed],
  B: [MONTHS.join('|'), monthNamed],
  d: DAY,
  e: DAY,
  f: ['\\d{1,6}', (text) => ({ microsecond: Number(text.padEnd(6, '0')) })],
  G: ['\\d{4}', (text) => ({ isoYear: Number(text) })],
  H: ['2[0-3]|[01]?\\d', (text) => ({ hour: Number(text) })],
  I: [ONE_TO_TWELVE, (text) => ({ hour12: Number(text) })],
  j: ['36[0-6]|3[0-5]\\d|[12]\\d\\d|0?[1-9]\\d|0{0,2}[1-9]', (text) => ({ dayOfYear: Number(text) })],
  m: [ONE_TO_TWELVE, (text) => ({ month: Number(text) })],
  M: ['[0-5]?\\d', (text) => ({ minute: Number(text) })],
  p: ['am|pm', (text) => ({ afternoon: /p/i.test(text) })],
  S: ['[0-5]?\\d', (text) => ({ second: Number(text) })],
  u: ['[1-7]', (text) => ({ weekday: Number(text) - 1 })],
  U: weekFrom(6),
  V: ['5[0-3]|0[1-9]|[1-4]\\d|\\d', (text) => ({ isoWeek: Number(text) })],
  w: ['[0-6]', (text) => ({ weekday: (Number(text) + 6) % 7 })],
  W: weekFrom(0),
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
  parsed.dayOfYear ??= dayByWeek(parsed);
  if (parsed.dayOfYear === undefined) return DateTime.of(parsed, parsed.offset);
  const newYear = DateTime.of({ ...parsed, year: parsed.isoYear ?? parsed.year, month: 1, day: 1 }, parsed.offset);
  return newYear.shifted(BigInt(parsed.dayOfYear - 1) * 86_400_000_000n);
}
