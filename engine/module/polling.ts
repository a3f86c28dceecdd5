import { setTimeout as sleep } from 'node:timers/promises';
import { arg, type Task } from './index.js';

export const pollingArgs = {
  delay: arg.int('Seconds to wait before the first try.', { default: 0 }),
  sleep: arg.int('Seconds between tries.', { default: 1 }),
  connect_timeout: arg.int('Seconds to allow each connection.', { default: 5 }),
};

export function pause(seconds: number, { signal }: Task): Promise<void> {
  return sleep(seconds * 1000, undefined, { signal });
}

/** Tries until `attempt`, which is told the seconds that are left, gives something or the time is up. */
export async function poll<T>(
  timing: { readonly sleep: number; readonly timeout: number },
  task: Task,
  attempt: (secondsLeft: number) => Promise<T | undefined | false>,
): Promise<T | undefined> {
  const end = performance.now() + timing.timeout * 1000;
  const left = (): number => (end - performance.now()) / 1000;
  do {
    const outcome = await attempt(Math.max(left(), 1));
    if (outcome) return outcome;
    await pause(Math.max(0, Math.min(timing.sleep, left())), task);
  } while (left() > 0);
  return undefined;
}

/** What `work` gives, or `undefined` if it takes longer. The work itself goes on. */
export async function unlessLate<T>(work: Promise<T>, seconds: number): Promise<T | undefined> {
  const timer = new AbortController();
  try {
    return await Promise.race([work, sleep(seconds * 1000, undefined, { signal: timer.signal })]);
  } finally {
    timer.abort();
  }
}
