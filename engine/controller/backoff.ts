import { setTimeout as sleep } from 'node:timers/promises';

const FIRST_MS = 500;
export const LONGEST_PAUSE_MS = 120_000;

/** The pause after so many failures in a row. It doubles, and is spread so that retries do not come together. */
export function backoffMs(failures: number, longestMs = LONGEST_PAUSE_MS): number {
  return Math.min(longestMs, FIRST_MS * 2 ** (failures - 1)) * (1 - Math.random() / 4);
}

/** Sleeps for that long, or until `signal`. */
export async function backOff(failures: number, signal: AbortSignal): Promise<void> {
  await sleep(backoffMs(failures, 30_000), undefined, { signal }).catch(() => {});
}
