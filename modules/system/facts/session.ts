import { lines } from '../../../engine/module/programs.js';
import { words } from '../parts/text.js';
import type { Collector } from './collector.js';

export const user: Collector = {
  names: [
    'user',
    'user_id',
    'user_uid',
    'user_gid',
    'user_gecos',
    'user_dir',
    'user_shell',
    'real_user_id',
    'effective_user_id',
    'effective_group_ids',
  ],
  minimal: true,
  script: `section account
    account=$(id -un)
    while IFS= read -r line; do
      case $line in "$account":*) printf %s "$line"; break ;; esac
    done </etc/passwd
    [ "$line" ] || getent passwd "$account" || id -P`,
  facts(found) {
    const { user: name, uid, gid, home } = found.identity;
    const fields = (found.value('account') ?? '').split(':');
    const [gecos, folder, shell] = fields.length > 1 ? fields.slice(-3) : [];
    return {
      user_id: name,
      user_uid: uid,
      user_gid: fields[3] === undefined ? gid : Number(fields[3]),
      user_gecos: gecos ?? '',
      user_dir: folder ?? home,
      user_shell: shell ?? '',
      real_user_id: uid,
      effective_user_id: uid,
      real_group_id: gid,
      effective_group_id: gid,
    };
  },
};

export const environment: Collector = {
  names: ['env'],
  minimal: true,
  files: ['/proc/self/environ'],
  script: '[ -r /proc/self/environ ] || { section /proc/self/environ; env -0; }',
  facts(found) {
    const variables = found.text('/proc/self/environ').split('\0').slice(0, -1);
    const entries = variables.map((text) => [text.split('=', 1)[0]!, text.slice(text.indexOf('=') + 1)] as const);
    return { env: new Map(entries) };
  },
};

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

/** The last line of a zone file is its rule, such as `CET-1CEST,M3.5.0,M10.5.0/3`. */
function summerZone(zoneFile: string, zone: string): string {
  const [, winter, summer] = /^<?([^<>]+?)>?[-+]?[\d:]+<?([^<>,]+?)>?,/.exec(lines(zoneFile).at(-1) ?? '') ?? [];
  return summer !== undefined && zone === winter ? summer : zone;
}

export const dateTime: Collector = {
  names: ['date_time'],
  minimal: true,
  files: ['/etc/localtime'],
  script: `section date; date '+%s %Y %m %d %H %M %S %w %W %z %Z %N'`,
  facts(found) {
    const [epoch, year, month, day, hour, minute, second, weekday, week, offset, zone = '', nanoseconds = ''] = words(
      found.text('date'),
    );
    if (epoch === undefined) return {};
    const micro = /^\d{9}$/.test(nanoseconds) ? nanoseconds.slice(0, 6) : '000000';
    const utc = new Date(Number(epoch) * 1000).toISOString().slice(0, 19);
    const basic = `${year}${month}${day}T${hour}${minute}${second}`;
    return {
      date_time: {
        year,
        month,
        weekday: WEEKDAYS[Number(weekday)],
        weekday_number: weekday,
        weeknumber: week,
        day,
        hour,
        minute,
        second,
        epoch,
        epoch_int: epoch,
        date: `${year}-${month}-${day}`,
        time: `${hour}:${minute}:${second}`,
        iso8601_micro: `${utc}.${micro}Z`,
        iso8601: `${utc}Z`,
        iso8601_basic: basic + micro,
        iso8601_basic_short: basic,
        tz: zone,
        tz_dst: summerZone(found.text('/etc/localtime'), zone),
        tz_offset: offset,
      },
    };
  },
};
