/** What `strftime` needs to know of a moment. */
export interface Moment {
  /** The time on the wall clock, held as if it were UTC. */
  readonly clock: Date;
  readonly timestamp: number;
  readonly microsecond?: number;
  /** Seconds east of UTC. */
  readonly offset?: number;
  readonly zoneName?: string;
}

export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);

/** Directives that stand for others, in the C locale. */
export const SHORTHANDS: Readonly<Record<string, string>> = {
  c: '%a %b %e %H:%M:%S %Y',
  D: '%m/%d/%y',
  F: '%Y-%m-%d',
  h: '%b',
  r: '%I:%M:%S %p',
  R: '%H:%M',
  T: '%H:%M:%S',
  x: '%m/%d/%y',
  X: '%H:%M:%S',
};

const MILLIS_IN_DAY = 86_400_000;

export function pad(number: number, width = 2): string {
  return String(number).padStart(width, '0');
}

/** `+02:00` for an offset from UTC in seconds. */
export function offsetText(offset: number, separator = ':'): string {
  const size = Math.abs(offset);
  const parts = [Math.floor(size / 3600), Math.floor(size / 60) % 60, ...(size % 60 ? [size % 60] : [])];
  return (offset < 0 ? '-' : '+') + parts.map((part) => pad(part)).join(separator);
}

/** From 0. */
export function dayOfYear(clock: Date): number {
  return Math.round((clock.getTime() - new Date(clock).setUTCMonth(0, 1)) / MILLIS_IN_DAY);
}

/** Monday is 0. */
export function weekday(clock: Date): number {
  return (clock.getUTCDay() + 6) % 7;
}

/** An ISO week belongs to the year of its Thursday. */
export function isoWeek(clock: Date): [year: number, week: number] {
  const thursday = new Date(clock.getTime() + (3 - weekday(clock)) * MILLIS_IN_DAY);
  return [thursday.getUTCFullYear(), Math.floor(dayOfYear(thursday) / 7) + 1];
}

const hour12 = (clock: Date): number => clock.getUTCHours() % 12 || 12;

const NUMBERS: Readonly<Record<string, readonly [read: (clock: Date) => number, width: number, fill?: string]>> = {
  C: [(clock) => Math.floor(clock.getUTCFullYear() / 100), 2],
  d: [(clock) => clock.getUTCDate(), 2],
  e: [(clock) => clock.getUTCDate(), 2, ' '],
  g: [(clock) => isoWeek(clock)[0] % 100, 2],
  G: [(clock) => isoWeek(clock)[0], 4],
  H: [(clock) => clock.getUTCHours(), 2],
  I: [hour12, 2],
  j: [(clock) => dayOfYear(clock) + 1, 3],
  k: [(clock) => clock.getUTCHours(), 2, ' '],
  l: [hour12, 2, ' '],
  m: [(clock) => clock.getUTCMonth() + 1, 2],
  M: [(clock) => clock.getUTCMinutes(), 2],
  S: [(clock) => clock.getUTCSeconds(), 2],
  u: [(clock) => weekday(clock) + 1, 1],
  U: [(clock) => Math.floor((dayOfYear(clock) + 7 - clock.getUTCDay()) / 7), 2],
  V: [(clock) => isoWeek(clock)[1], 2],
  w: [(clock) => clock.getUTCDay(), 1],
  W: [(clock) => Math.floor((dayOfYear(clock) + 7 - weekday(clock)) / 7), 2],
  y: [(clock) => clock.getUTCFullYear() % 100, 2],
  Y: [(clock) => clock.getUTCFullYear(), 4],
};

const TEXTS: Readonly<Record<string, (moment: Moment) => string>> = {
  a: ({ clock }) => WEEKDAYS[clock.getUTCDay()]!.slice(0, 3),
  A: ({ clock }) => WEEKDAYS[clock.getUTCDay()]!,
  b: ({ clock }) => MONTHS[clock.getUTCMonth()]!.slice(0, 3),
  B: ({ clock }) => MONTHS[clock.getUTCMonth()]!,
  f: ({ microsecond }) => (microsecond === undefined ? '%f' : pad(microsecond, 6)),
  n: () => '\n',
  p: ({ clock }) => (clock.getUTCHours() < 12 ? 'AM' : 'PM'),
  P: ({ clock }) => (clock.getUTCHours() < 12 ? 'am' : 'pm'),
  s: ({ timestamp }) => String(Math.floor(timestamp)),
  t: () => '\t',
  z: ({ offset }) => (offset === undefined ? '' : offsetText(offset, '')),
  ':z': ({ offset }) => (offset === undefined ? '' : offsetText(offset)),
  Z: ({ zoneName = '' }) => zoneName,
  '%': () => '%',
};

/** Formats a moment as Python does on Linux, with the flags `-`, `_`, `0` and `^` and a width. */
export function strftime(format: string, moment: Moment): string {
  return format.replace(
    /%([-_0^]?)(\d{0,3})[EO]?(:z|[a-zA-Z%])/g,
    (whole, flag: string, width: string, name: string) => {
      const [read, usualWidth = 0, usualFill = read ? '0' : ' '] = NUMBERS[name] ?? [];
      const text = SHORTHANDS[name]
        ? strftime(SHORTHANDS[name], moment)
        : (read?.(moment.clock) ?? TEXTS[name]?.(moment));
      if (text === undefined) return whole;
      const fill = flag === '_' ? ' ' : flag === '0' ? '0' : usualFill;
      const padded = String(text).padStart(Math.max(Number(width), flag === '-' ? 0 : usualWidth), fill);
      return flag === '^' ? padded.toUpperCase() : padded;
    },
  );
}

/** A time on the controller's clock, as Python prints a `datetime`. */
export function localTime(time: Date): string {
  const shifted = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return shifted.toISOString().replace('T', ' ').replace('Z', '000');
}
