/** `Promise.all`, but it waits for every job and reports the failure that comes first in the list, not in time. */
export async function allInOrder<T extends readonly unknown[] | []>(
  jobs: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  for (const job of await Promise.allSettled(jobs)) if (job.status === 'rejected') throw job.reason;
  return Promise.all(jobs);
}
