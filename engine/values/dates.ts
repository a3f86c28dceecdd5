import { PlayError } from './errors.js';
import { Float, isInteger, type Value } from './model.js';
import { callable, type Keywords, type Operator, PythonObject } from './python-objects.js';
import { integer, numberOf, toText } from './python.js';
import { offsetText, pad, strftime } from './strftime.js';

const MICROS_IN_SECOND = 1_000_000n;
const MICROS_IN_DAY = 86_400n * MICROS_IN_SECOND;

function divisor<T extends number | bigint>(number: T): T {
  if (Number(number) === 0) throw new PlayError('division by zero');
  return number;
}

function floorDivide(dividend: bigint, by: bigint): bigint {
  return (dividend - (((dividend % divisor(by)) + by) % by)) / by;
}

function fraction(microsecond: number): string {
  return microsecond === 0 ? '' : `.${pad(microsecond, 6)}`;
}

/** Python's `timedelta`. */
export class TimeDelta extends PythonObject {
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

  override attribute(name: string): Value | undefined {
    if (name === 'total_seconds') return callable(name, [], () => new Float(Number(this.micros) / 1e6));
    return name === 'days' || name === 'seconds' || name === 'microseconds' ? this[name] : undefined;
  }

  override compareTo(other: Value): number | undefined {
    return other instanceof TimeDelta ? Number(this.micros - other.micros) : undefined;
  }

  override isTruthy(): boolean {
    return this.micros !== 0n;
  }

  override operate(operator: Operator, other: Value, reflected: boolean): Value | undefined {
    if (other instanceof TimeDelta)
      return reflected ? other.combine(operator, this.micros) : this.combine(operator, other.micros);
    const factor = numberOf(other);
    if (factor === undefined || (reflected && operator !== '*')) return undefined;
    if (operator === '*') return new TimeDelta(BigInt(Math.round(Number(this.micros) * Number(factor))));
    if (operator === '/') return new TimeDelta(BigInt(Math.round(Number(this.micros) / Number(divisor(factor)))));
    return operator === '//' && isInteger(other) ? new TimeDelta(floorDivide(this.micros, BigInt(other))) : undefined;
  }

  private combine(operator: Operator, micros: bigint): Value | undefined {
    if (operator === '+' || operator === '-') return new TimeDelta(this.micros + (operator === '+' ? micros : -micros));
    if (operator === '/') return new Float(Number(this.micros) / Number(divisor(micros)));
    if (operator === '//') return integer(floorDivide(this.micros, micros));
    return operator === '%' ? new TimeDelta(this.micros - floorDivide(this.micros, micros) * micros) : undefined;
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

const TIME_LENGTHS = new Map(Object.entries({ hours: 2, minutes: 5, seconds: 8, milliseconds: 12, microseconds: 15 }));

type Kind = 'date' | 'datetime' | 'time';

/** Python's `datetime`, or its `date` or `time` if `typeName` says so. A time is held on the first day of 1900. */
export class DateTime extends PythonObject {
  /** The time on the wall clock, held as if it were UTC. */
  readonly clock: Date;
  readonly microsecond: number;

  constructor(
    /** Microseconds since 1970 on the wall clock. */
    readonly wallMicros: bigint,
    /** Seconds east of UTC, if the time zone is known. */
    readonly offset?: number,
    readonly typeName: Kind = 'datetime',
  ) {
    super();
    const seconds = floorDivide(wallMicros, MICROS_IN_SECOND);
    this.clock = new Date(Number(seconds) * 1000);
    this.microsecond = Number(wallMicros - seconds * MICROS_IN_SECOND);
    const year = this.clock.getUTCFullYear();
    if (!(year >= 1 && year <= 9999)) throw new PlayError('date value out of range');
  }

  static of(fields: DateFields, offset?: number, typeName?: Kind): DateTime {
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

  isoFormat(separator = 'T', precision = 'auto'): string {
    const iso = this.clock.toISOString();
    if (this.typeName === 'date') return iso.slice(0, 10);
    const zone = this.offset === undefined ? '' : offsetText(this.offset);
    const length = TIME_LENGTHS.get(precision === 'auto' ? (this.microsecond ? 'microseconds' : 'seconds') : precision);
    if (length === undefined) throw new PlayError(`Unknown timespec value '${precision}'`);
    const day = this.typeName === 'time' ? '' : iso.slice(0, 10) + separator;
    return day + (iso.slice(11, 20) + pad(this.microsecond, 6)).slice(0, length) + zone;
  }

  toText(): string {
    return this.isoFormat(' ');
  }

  override toRepr(): string {
    const { second, microsecond } = this.fields;
    const shown = this.typeName === 'date' ? 3 : microsecond ? 7 : second ? 6 : 5;
    const parts = Object.values(this.fields)
      .slice(this.typeName === 'time' ? 3 : 0, shown)
      .map(String);
    if (this.offset !== undefined) {
      const shift = new TimeDelta(BigInt(this.offset) * MICROS_IN_SECOND).toRepr();
      parts.push(`tzinfo=datetime.timezone${this.offset === 0 ? '.utc' : `(${shift})`}`);
    }
    return `datetime.${this.typeName}(${parts.join(', ')})`;
  }

  override toData(): string {
    return this.isoFormat();
  }

  get zoneName(): string | undefined {
    return this.offset === undefined ? undefined : `UTC${this.offset ? offsetText(this.offset) : ''}`;
  }

  /** `strftime` */
  override format(spec: string): string {
    const { clock, microsecond, offset, zoneName } = this;
    // Python's `%s` takes the wall clock for local time, whatever the zone.
    const { timestamp } = new DateTime(this.wallMicros);
    return spec ? strftime(spec, { clock, microsecond, offset, zoneName, timestamp }) : this.toText();
  }

  shifted(micros: bigint): DateTime {
    const shift = this.typeName === 'date' ? floorDivide(micros, MICROS_IN_DAY) * MICROS_IN_DAY : micros;
    return new DateTime(this.wallMicros + shift, this.offset, this.typeName);
  }

  private isLike(other: Value): other is DateTime {
    if (!(other instanceof DateTime)) return false;
    return other.typeName === this.typeName && (other.offset === undefined) === (this.offset === undefined);
  }

  override compareTo(other: Value): number | undefined {
    return this.isLike(other) ? Number(this.micros - other.micros) : undefined;
  }

  override operate(operator: Operator, other: Value, reflected: boolean): Value | undefined {
    if (this.typeName === 'time') return undefined;
    if (operator === '+' && other instanceof TimeDelta) return this.shifted(other.micros);
    if (operator !== '-' || reflected) return undefined;
    if (other instanceof TimeDelta) return this.shifted(-other.micros);
    return this.isLike(other) ? new TimeDelta(this.micros - other.micros) : undefined;
  }

  replaced(changes: Keywords): DateTime {
    const { fields } = this;
    for (const [name, value] of changes) {
      if (Object.hasOwn(fields, name) && typeof value === 'number') fields[name as keyof DateFields] = value;
      else if (name !== 'tzinfo' || value !== null)
        throw new PlayError(`replace() cannot set ${name} to ${toText(value)}`);
    }
    return DateTime.of(fields, changes.has('tzinfo') ? undefined : this.offset, this.typeName);
  }
}

/** Seconds east of UTC of this machine's time zone at a Unix time. */
export function localOffset(seconds: number): number {
  return 0 - new Date(seconds * 1000).getTimezoneOffset() * 60;
}
