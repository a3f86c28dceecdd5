import { DateTime, localOffset } from '../../values/dates.js';
import { PlayError } from '../../values/errors.js';
import { Float, type Value } from '../../values/model.js';
import { fixed } from '../../values/python-digits.js';
import type { Keywords } from '../../values/python-objects.js';
import { requireText } from '../../values/python-strings.js';
import { toText } from '../../values/python.js';
import { strftime } from '../../values/strftime.js';
import { strptime } from '../../values/strptime.js';
import { defineFilter, type Filter } from '../library.js';
import { requireFloat } from './numbers.js';
import { inCollection, isOn, refuseOthers, requireNumber } from './support.js';

const DAY = 86_400_000;
const UNITS = [
  ['ms millisecond msec msecond', 1],
  ['s sec second', 1000],
  ['m min minute', 60_000],
  ['h hour', 3_600_000],
  ['d day', DAY],
  ['w week', 7 * DAY],
  ['mo month', 30 * DAY],
  ['y year', 365 * DAY],
] as const;

function millisecondsIn(unit: string, days: Keywords): number {
  const [names, size] =
    UNITS.find(([all]) => all.split(' ').some((name) => unit === name || (name.length > 2 && unit === `${name}s`))) ??
    [];
  if (names === undefined) throw new PlayError(`'${unit}' is not a unit of time such as s, m, h or d`);
  const custom = days.get(names.split(' ')[1]!);
  return custom === undefined ? size : requireNumber(custom) * DAY;
}

function inUnit(span: Value, unit: string, days: Keywords): Float {
  refuseOthers(days, ['year', 'month']);
  let total = 0;
  for (const part of toText(span).match(/\S+/g) ?? []) {
    const [, count, name] = /^(-?\d+(?:\.\d+)?)([a-z]+)$/.exec(part) ?? [];
    if (name === undefined) throw new PlayError(`'${part}' is not a length of time such as 90m`);
    total += Number(count) * millisecondsIn(name, days);
  }
  return new Float(Number(fixed(total / millisecondsIn(unit, days), 12)));
}

function converter(unit: string): [string, Filter] {
  const filter = defineFilter({
    summary: `A length of time such as \`1h 30m\` in ${unit}.`,
    parameters: ['**days'],
    run: (value, [days]) => inUnit(value, unit, days),
  });
  return [`to_${unit}`, filter];
}

/** The time zone's short name. Intl knows each region's names only in that region's language. */
function localZoneName(seconds: number): string {
  const names = ['en-US', 'en-GB', 'en-AU', 'en-IN'].map(
    (locale) => new Intl.DateTimeFormat(locale, { timeZoneName: 'short' }).formatToParts(seconds * 1000).at(-1)!.value,
  );
  return names.find((name) => !/\d/.test(name)) ?? names[0]!;
}

export const TIME_FILTERS = {
  strftime: defineFilter({
    summary: 'Fills in this format with a Unix time, or with the present time.',
    parameters: ['second?', 'utc?'],
    run(value, [second = null, utc], evaluation) {
      const format = requireText(value);
      const timestamp = Math.floor(second === null ? evaluation.once(Date.now) / 1000 : requireFloat(second));
      const { clock } = DateTime.at(timestamp, isOn(utc));
      if (isOn(utc)) return strftime(format, { clock, timestamp, offset: 0, zoneName: 'GMT' });
      const zoneName = format.includes('Z') ? localZoneName(timestamp) : undefined;
      return strftime(format, { clock, timestamp, offset: localOffset(timestamp), zoneName });
    },
  }),
  to_datetime: defineFilter({
    summary: 'Reads text as a date and time that you can compare and subtract.',
    parameters: ['format?'],
    run: (value, [format = '%Y-%m-%d %H:%M:%S']) => strptime(requireText(value), requireText(format)),
  }),
  ...inCollection('community.general', {
    ...Object.fromEntries(
      ['milliseconds', 'seconds', 'minutes', 'hours', 'days', 'weeks', 'months', 'years'].map(converter),
    ),
    to_time_unit: defineFilter({
      summary: 'A length of time such as `1h 30m` in a named unit.',
      parameters: ['unit?', '**days'],
      run: (value, [unit = 'ms', days]) => inUnit(value, toText(unit), days),
    }),
  }),
};
