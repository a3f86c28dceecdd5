import { operand } from '../../../engine/module/files/index.js';
import {
  type Data,
  type FileStat,
  Float,
  type Host,
  messageOf,
  type Step,
  TaskFailure,
} from '../../../engine/module/index.js';

/** A time to give a file: the present, or a moment on the host's clock. */
export type WantedTime = 'now' | { readonly seconds: number; readonly stamp: string } | undefined;

export interface WantedTimes {
  readonly atime: WantedTime;
  readonly mtime: WantedTime;
}

/** Reads an argument such as `modification_time`. The host says what the time means in its zone. */
export async function wantedTime(host: Host, text: string, format: string): Promise<WantedTime> {
  if (text === 'preserve') return undefined;
  if (text === 'now') return text;
  const { strptime } = await import('../../../engine/values/strptime.js');
  let time;
  try {
    time = strptime(text, format);
  } catch (error) {
    throw new TaskFailure(
      `Error while obtaining timestamp for time ${text} using format ${format}: ${messageOf(error)}`,
    );
  }
  const script = `date -d "$1" +%s 2>/dev/null || date -j -f '%Y-%m-%d %H:%M:%S' "$1" +%s`;
  const { rc, stdout, stderr } = await host.run({ script, args: [time.format('%Y-%m-%d %H:%M:%S')] });
  if (rc !== 0) throw new TaskFailure(`The host cannot read the time ${text}: ${stderr.trim()}`);
  return { seconds: Number(stdout), stamp: time.format('%Y%m%d%H%M.%S') };
}

export function timesDiffer(stat: FileStat | undefined, times: WantedTimes): boolean {
  return (['atime', 'mtime'] as const).some((key) => {
    const time = times[key];
    return time !== undefined && (time === 'now' || time.seconds !== stat?.[key]);
  });
}

/** The times before and after, for a diff. */
export function timeChanges(
  stat: FileStat | undefined,
  times: WantedTimes,
): Record<'before' | 'after', Record<string, Data>> {
  const now = Date.now() / 1000;
  const changes = { before: {} as Record<string, Data>, after: {} as Record<string, Data> };
  for (const key of ['mtime', 'atime'] as const) {
    const time = times[key];
    const seconds = time === 'now' ? now : time?.seconds;
    if (seconds === undefined || seconds === stat?.[key]) continue;
    changes.before[key] = new Float(stat?.[key] ?? now);
    changes.after[key] = new Float(seconds);
  }
  return changes;
}

export function timeSteps(paths: readonly string[], { atime, mtime }: WantedTimes): Step[] {
  const touch = (flags: string, time: WantedTime): Step[] => {
    if (!time) return [];
    const step: Step = {
      argv: ['touch', flags, ...(time === 'now' ? [] : ['-t', time.stamp]), ...paths.map(operand)],
      onFailure: ({ stderr }) => ({
        path: paths[0],
        msg: `Error while updating modification or access time: ${stderr.trim()}`,
      }),
    };
    return [step];
  };
  // Setting both to the present needs only the right to write.
  return atime === 'now' && mtime === 'now' ? touch('-c', 'now') : [...touch('-ca', atime), ...touch('-cm', mtime)];
}
