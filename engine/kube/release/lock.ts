import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { PlayError } from '../../values/errors.js';
import { type Address, KubeClient } from '../client/client.js';
import { hasStatus, unless } from '../client/errors.js';
import { type KubeObject, numberAt, textAt } from '../objects.js';
import type { ReleaseStore } from './store.js';

const LEASES = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', plural: 'leases', namespaced: true };
const LEASE_SECONDS = 15;
const RENEW_MS = 3000;
const LOOK_MS = 250;

/** A Lease that its holder keeps renewing. One that stops changing, as a killed run's does, is taken over. */
class Lock {
  private readonly holder = `${hostname()}, process ${process.pid} (${randomBytes(4).toString('hex')})`;
  private readonly address: Address & { name: string };

  constructor(private readonly store: ReleaseStore) {
    this.address = { resource: LEASES, namespace: store.namespace, name: `play.release.${store.name}` };
  }

  /** Time is measured here, between two looks, so the machines' clocks need not agree. */
  async acquire(progress?: (text: string) => void): Promise<void> {
    const { client } = this.store;
    let seen = { version: '', since: 0 };
    for (;;) {
      const lease = await client.get(this.address);
      const version = lease?.metadata.resourceVersion ?? '';
      if (version !== seen.version) seen = { version, since: Date.now() };
      const isAbandoned = Date.now() - seen.since > (numberAt(lease, 'spec', 'leaseDurationSeconds') ?? 0) * 1000;
      if ((!lease || isAbandoned) && (await unless(lease ? [404, 409] : [409], this.write(lease)))) return;
      progress?.(
        `waiting for the release '${this.store.name}', held by ${textAt(lease, 'spec', 'holderIdentity') ?? 'another run'}`,
      );
      await sleep(LOOK_MS, undefined, { signal: client.options.signal });
    }
  }

  /** Renews until `signal`. Rejects once the lock is another's. */
  async keep(signal: AbortSignal): Promise<void> {
    while (await sleep(RENEW_MS, true, { signal }).catch(() => false)) {
      const lease = await this.store.client.get(this.address);
      if (this.isOurs(lease) && (await unless([404, 409], this.write(lease)))) continue;
      throw new PlayError(`Another run took over the release '${this.store.name}' while this one was held up.`);
    }
  }

  /** Also after Ctrl-C. If it fails, the lease runs out by itself. */
  async release(): Promise<void> {
    const client = new KubeClient(this.store.client.transport, { signal: AbortSignal.timeout(RENEW_MS) });
    const lease = await client.get(this.address);
    if (!this.isOurs(lease)) return;
    await client.delete(this.address, { preconditions: { resourceVersion: lease.metadata.resourceVersion! } });
  }

  private isOurs(lease: KubeObject | undefined): lease is KubeObject {
    return textAt(lease, 'spec', 'holderIdentity') === this.holder;
  }

  private write(lease: KubeObject | undefined): Promise<KubeObject> {
    const renewTime = new Date().toISOString().replace('Z', '000Z');
    const spec = { holderIdentity: this.holder, leaseDurationSeconds: LEASE_SECONDS, renewTime };
    const { client } = this.store;
    if (lease) return client.replace(this.address, { ...lease, spec });
    return client.create(this.address, { metadata: { name: this.address.name }, spec });
  }
}

/** Runs `work` while no other run can change the release. The store that it gets stops if the lock is lost. */
export async function withLock<T>(
  store: ReleaseStore,
  progress: ((text: string) => void) | undefined,
  work: (store: ReleaseStore) => Promise<T>,
): Promise<T> {
  const lock = new Lock(store);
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
    await lock.release().catch(() => {});
  }
}
