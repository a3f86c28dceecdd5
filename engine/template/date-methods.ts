import { type DateFields, DateTime, localOffset, TimeDelta } from '../values/dates.js';
import { PlayError } from '../values/errors.js';
import { Float, type Value } from '../values/model.js';
import { bindMethod, method, type Methods } from '../values/python-methods.js';
import { NamedTuple } from '../values/python-objects.js';
import { toIndex } from '../values/python-operators.js';
import { requireText } from '../values/python-strings.js';
import { toRepr, toText } from '../values/python.js';
import { dayOfYear, isoWeek, strftime, weekday } from '../values/strftime.js';
import { strptime } from '../values/strptime.js';
import { requireNumber } from './filters/support.js';
import { once } from './replay.js';

const SECONDS_IN_DAY = 86_400;
/** Python counts days from the year 1. */
const ORDINAL_OF_1970 = 719_163;
const ISO_TEXT =
  /^(\d{4})-?(\d\d)-?(\d\d)(?:.(\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d{1,6})\d*)?)?)?(Z|[-+]\d\d(?::?\d\d)?)?)?$/;

class IsoCalendar extends NamedTuple {
  protected get names(): string[] {
    return ['year', 'week', 'weekday'];
  }
}

class TimeTuple extends NamedTuple {
  protected get names(): string[] {
    return ['year', 'mon', 'mday', 'hour', 'min', 'sec', 'wday', 'yday', 'isdst'].map((name) => `tm_${name}`);
  }
}

function dateOf({ fields: { year, month, day } }: DateTime): DateTime {
  return DateTime.of({ year, month, day }, undefined, 'date');
}

/** A class method called on a date gives a date. */
function like(model: DateTime, moment: DateTime): DateTime {
  return model.typeName === 'date' ? dateOf(moment) : moment;
}

function fromIsoText(text: string): DateTime {
  const [, year, month, day, hour = 0, minute = 0, second = 0, fraction = '', zone] = ISO_TEXT.exec(text) ?? [];
  if (!year) throw new PlayError(`Invalid isoformat string: ${toRepr(text)}`);
  const whole = `${year} ${month} ${day} ${hour} ${minute} ${second} ${fraction || 0}`;
  return strptime(whole + (zone?.length === 3 ? `${zone}00` : (zone ?? '')), `%Y %m %d %H %M %S %f${zone ? '%z' : ''}`);
}

const now = (utc: boolean): DateTime => DateTime.at(once(Date.now) / 1000, utc);

const COMMON_METHODS: Methods<DateTime> = {
  isoformat: method(['sep?', 'timespec?'], (self, [sep = 'T', spec = 'auto']) =>
    self.isoFormat(toText(sep), toText(spec)),
  ),
  replace: method(['**fields'], (self, [changes]) => self.replaced(changes)),
  strftime: method(['format'], (self, [format]) => toText(format) && self.format(toText(format))),
};

const DATE_METHODS: Methods<DateTime> = {
  ...COMMON_METHODS,
  ctime: method([], (self) => strftime('%c', self)),
  fromisoformat: method(['text'], (self, [text]) => like(self, fromIsoText(requireText(text)))),
  fromordinal: method(['ordinal'], (self, [ordinal]) =>
    like(self, DateTime.at((toIndex(ordinal) - ORDINAL_OF_1970) * SECONDS_IN_DAY, true)),
  ),
  fromtimestamp: method(['timestamp'], (self, [seconds]) => like(self, DateTime.at(requireNumber(seconds)))),
  isocalendar: method([], ({ clock }) => new IsoCalendar(...isoWeek(clock), weekday(clock) + 1)),
  isoweekday: method([], ({ clock }) => weekday(clock) + 1),
  timetuple: method(
    [],
    ({ clock, fields }) =>
      new TimeTuple(...Object.values(fields).slice(0, 6), weekday(clock), dayOfYear(clock) + 1, -1),
  ),
  today: method([], (self) => like(self, now(false))),
  toordinal: method([], ({ clock }) => Math.floor(clock.getTime() / 1000 / SECONDS_IN_DAY) + ORDINAL_OF_1970),
  weekday: method([], ({ clock }) => weekday(clock)),
};

const TIME_METHODS: Methods<DateTime> = {
  ...COMMON_METHODS,
  dst: method([], () => null),
  tzname: method([], (self) => self.zoneName ?? null),
  utcoffset: method([], ({ offset }) => (offset === undefined ? null : new TimeDelta(BigInt(offset) * 1_000_000n))),
};

const METHODS = {
  date: DATE_METHODS,
  time: TIME_METHODS,
  datetime: {
    ...DATE_METHODS,
    ...TIME_METHODS,
    astimezone: method([], ({ timestamp }) => new DateTime(DateTime.at(timestamp).wallMicros, localOffset(timestamp))),
    date: method([], dateOf),
    now: method([], () => now(false)),
    strptime: method(['text', 'format'], (_, [text, format]) => strptime(requireText(text), requireText(format))),
    time: method([], ({ fields }) => DateTime.of({ ...fields, year: 1900, month: 1, day: 1 }, undefined, 'time')),
    timestamp: method([], ({ timestamp }) => new Float(timestamp)),
    utcfromtimestamp: method(['timestamp'], (_, [seconds]) => DateTime.at(requireNumber(seconds), true)),
    utcnow: method([], () => now(true)),
  } satisfies Methods<DateTime>,
};

/** `moment.name` */
export function dateAttribute(moment: DateTime, name: string): Value | undefined {
  const { fields, typeName } = moment;
  if (name === 'tzinfo' && typeName !== 'date') return moment.zoneName ?? null;
  if (!Object.hasOwn(fields, name)) return bindMethod(METHODS[typeName], moment, name);
  const lacks = typeName === (/^(?:year|month|day)$/.test(name) ? 'time' : 'date');
  return lacks ? undefined : fields[name as keyof DateFields];
}
