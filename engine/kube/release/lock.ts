import { PlayError } from '../../values/errors.js';
import { hasStatus } from '../client/errors.js';
import { Lease } from '../lease.js';
import type { ReleaseStore } from './store.js';

const TERMS = { seconds: 15, lookMs: 250 };

/** Runs `work` while no other run can change the release. The store that it gets stops if the lock is lost. */
export async function withLock<T>(
  store: ReleaseStore,
  { progress, lockHolder: holder }: { progress?: (text: string) => void; lockHolder?: string },
  work: (store: ReleaseStore) => Promise<T>,
): Promise<T> {
  const lock = new Lease(store.client, store.namespace, `play.release.${store.name}`, {
    ...TERMS,
    holder,
    subject: `the release '${store.name}'`,
  });
  await lock.acquire(progress).catch((error: unknown) => {
    if (!hasStatus(error, 404)) throw error;
    throw new PlayError(
      `The namespace '${store.namespace}', which would hold the release '${store.name}', does not exist.`,
    );
  });
  const [done, lost] = [new AbortController(), new AbortController()];
  const keeping = lock.keep(done.signal).catch((error: unknown) => lost.abort(error));
  try {
    return await work(store.using(store.client.until(lost.signal)));
  } finally {
    done.abort();
    await keeping;
    await lock.release();
  }
}
