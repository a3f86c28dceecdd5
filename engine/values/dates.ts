import { PlayError } from './errors.js';
import { Special } from './model.js';

const MICROS_IN_SECOND = 1_000_000n;
const MICROS_IN_DAY = 86_400n * MICROS_IN_SECOND;

export function pad(number: number, width = 2): string {
  return String(number).padStart(width, '0');
}

function floorDivide(dividend: bigint, divisor: bigint): bigint {
  return (dividend - (((dividend % divisor) + divisor) % divisor)) / divisor;
}

function fraction(microsecond: number): string {
  return microsecond === 0 ? '' : `.${pad(microsecond, 6)}`;
}

/** `+02:00` for an offset from UTC in seconds. */
export function offsetText(offset: number, separator = ':'): string {
  const size = Math.abs(offset);
  const parts = [Math.floor(size / 3600), Math.floor(size / 60) % 60, ...(size % 60 ? [size % 60] : [])];
  return (offset < 0 ? '-' : '+') + parts.map((part) => pad(part)).join(separator);
}

/** Python's `timedelta`. */
export class TimeDelta extends Special {
  readonly typeName = 'timedelta';
  readonly days: number;
  readonly seconds: number;
  readonly microseconds: number;

  constructor(readonly micros: bigint) {
    super();
    const days = floorDivide(micros, MICROS_IN_DAY);
    const rest = micros - days * MICROS_IN_DAY;
    this.days = Number(days);
    this.seconds = Number(rest / MICROS_IN_SECOND);
    this.microseconds = Number(rest % MICROS_IN_SECOND);
  }

  toText(): string {
    const { days, seconds } = this;
    const clock = `${Math.floor(seconds / 3600)}:${pad(Math.floor(seconds / 60) % 60)}:${pad(seconds % 60)}`;
    return (days ? `${days} day${Math.abs(days) === 1 ? '' : 's'}, ` : '') + clock + fraction(this.microseconds);
  }

  override toRepr(): string {
    const parts = (['days', 'seconds', 'microseconds'] as const).filter((part) => this[part] !== 0);
    return `datetime.timedelta(${parts.map((part) => `${part}=${this[part]}`).join(', ') || 0})`;
  }
}

export interface DateFields {
  year: number;
  month: number;
  day: number;
  hour?: number;
  minute?: number;
  second?: number;
  microsecond?: number;
}

const FIELD_RANGES = {
  year: [1, 9999],
  month: [1, 12],
  hour: [0, 23],
  minute: [0, 59],
  second: [0, 59],
  microsecond: [0, 999_999],
} as const;

/** Python's `datetime`, or its `date` if `typeName` says so. */
export class DateTime extends Special {
  /** The time on the wall clock, held as if it were UTC. */
  readonly clock: Date;
  readonly microsecond: number;

  constructor(
    /** Microseconds since 1970 on the wall clock. */
    readonly wallMicros: bigint,
    /** Seconds east of UTC, if the time zone is known. */
    readonly offset?: number,
    readonly typeName: 'date' | 'datetime' = 'datetime',
  ) {
    super();
    const seconds = floorDivide(wallMicros, MICROS_IN_SECOND);
    this.clock = new Date(Number(seconds) * 1000);
    this.microsecond = Number(wallMicros - seconds * MICROS_IN_SECOND);
    const year = this.clock.getUTCFullYear();
    if (!(year >= 1 && year <= 9999)) throw new PlayError('date value out of range');
  }

  static of(fields: DateFields, offset?: number, typeName?: 'date' | 'datetime'): DateTime {
    for (const [name, [least, most]] of Object.entries(FIELD_RANGES)) {
      const value = fields[name as keyof DateFields] ?? least;
      if (value < least || value > most) throw new PlayError(`${name} must be in ${least}..${most}`);
    }
    const { year, month, day, hour = 0, minute = 0, second = 0, microsecond = 0 } = fields;
    const clock = new Date(0);
    clock.setUTCFullYear(year, month - 1, day);
    if (clock.getUTCDate() !== day) throw new PlayError('day is out of range for month');
    return new DateTime(
      BigInt(clock.setUTCHours(hour, minute, second)) * 1000n + BigInt(microsecond),
      offset,
      typeName,
    );
  }

  /** The local or UTC wall clock at a Unix time, with no time zone attached. */
  static at(seconds: number, utc = false): DateTime {
    if (!Number.isFinite(new Date(seconds * 1000).getTime())) throw new PlayError('date value out of range');
    return new DateTime(BigInt(Math.round((seconds + (utc ? 0 : localOffset(seconds))) * 1e6)));
  }

  get fields(): Required<DateFields> {
    const { clock, microsecond } = this;
    return {
      year: clock.getUTCFullYear(),
      month: clock.getUTCMonth() + 1,
      day: clock.getUTCDate(),
      hour: clock.getUTCHours(),
      minute: clock.getUTCMinutes(),
      second: clock.getUTCSeconds(),
      microsecond,
    };
  }

  /** Microseconds since 1970 in UTC, or on the wall clock if there is no time zone: what dates are ordered by. */
  get micros(): bigint {
    return this.wallMicros - BigInt(this.offset ?? 0) * MICROS_IN_SECOND;
  }

  /** Unix time. A time with no zone is local. */
  get timestamp(): number {
    if (this.offset !== undefined) return Number(this.micros) / 1e6;
    return new Date(this.clock.toISOString().slice(0, -1)).getTime() / 1000 + this.microsecond / 1e6;
  }

  isoFormat(separator = 'T'): string {
    const iso = this.clock.toISOString();
    if (this.typeName === 'date') return iso.slice(0, 10);
    const zone = this.offset === undefined ? '' : offsetText(this.offset);
    return iso.slice(0, 10) + separator + iso.slice(11, 19) + fraction(this.microsecond) + zone;
  }

  toText(): string {
    return this.isoFormat(' ');
  }

  override toRepr(): string {
    const { second, microsecond } = this.fields;
    const shown = this.typeName === 'date' ? 3 : microsecond ? 7 : second ? 6 : 5;
    const parts = Object.values(this.fields).slice(0, shown).map(String);
    if (this.offset !== undefined) {
      const shift = new TimeDelta(BigInt(this.offset) * MICROS_IN_SECOND).toRepr();
      parts.push(`tzinfo=datetime.timezone${this.offset === 0 ? '.utc' : `(${shift})`}`);
    }
    return `datetime.${this.typeName}(${parts.join(', ')})`;
  }

  override toData(): string {
    return this.isoFormat();
  }
}

/** Seconds east of UTC of this machine's time zone at a Unix time. */
export function localOffset(seconds: number): number {
  return 0 - new Date(seconds * 1000).getTimezoneOffset() * 60;
}
