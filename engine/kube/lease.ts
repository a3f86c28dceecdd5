import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { PlayError } from '../values/errors.js';
import { type Address, KubeClient } from './client/client.js';
import { unless } from './client/errors.js';
import { type KubeObject, numberAt, textAt } from './objects.js';

const LEASES = { apiVersion: 'coordination.k8s.io/v1', kind: 'Lease', plural: 'leases', namespaced: true };
const RENEWALS_A_TERM = 5;
const RELEASE_MS = 3000;

export interface LeaseTerms {
  /** What it guards, for messages. */
  readonly subject: string;
  readonly seconds: number;
  /** The pause between looks while another holds it. */
  readonly lookMs: number;
  /** By default, a name that no other has. */
  readonly holder?: string;
}

export function uniqueHolder(): string {
  return `${hostname()}, process ${process.pid} (${randomBytes(4).toString('hex')})`;
}

/** A Lease that its holder keeps renewing. One that stops changing, as a killed run's does, is taken over. */
export class Lease {
  private readonly holder: string;
  private readonly address: Address & { name: string };

  constructor(
    private readonly client: KubeClient,
    namespace: string,
    name: string,
    private readonly terms: LeaseTerms,
  ) {
    this.holder = terms.holder ?? uniqueHolder();
    this.address = { resource: LEASES, namespace, name };
  }

  /** Time is measured here, between two looks, so the machines' clocks need not agree. */
  async acquire(progress?: (text: string) => void): Promise<void> {
    const { client, terms } = this;
    let seen = { version: '', since: 0 };
    for (;;) {
      const lease = await client.get(this.address);
      const version = lease?.metadata.resourceVersion ?? '';
      if (version !== seen.version) seen = { version, since: Date.now() };
      const isAbandoned = Date.now() - seen.since > (numberAt(lease, 'spec', 'leaseDurationSeconds') ?? 0) * 1000;
      const isFree = !lease || isAbandoned || this.isOurs(lease);
      if (isFree && (await unless(lease ? [404, 409] : [409], this.write(lease)))) return;
      progress?.(`waiting for ${terms.subject}, held by ${textAt(lease, 'spec', 'holderIdentity') ?? 'another run'}`);
      await sleep(terms.lookMs, undefined, { signal: client.options.signal });
    }
  }

  /** Renews until `signal`. Rejects once the lease is another's. */
  async keep(signal: AbortSignal, onRenewal?: () => void): Promise<void> {
    while (await sleep((this.terms.seconds * 1000) / RENEWALS_A_TERM, true, { signal }).catch(() => false)) {
      const lease = await this.client.get(this.address);
      if (!this.isOurs(lease) || !(await unless([404, 409], this.write(lease)))) {
        throw new PlayError(`Another run took over ${this.terms.subject} while this one was held up.`);
      }
      onRenewal?.();
    }
  }

  /** Also after Ctrl-C. If it fails, the lease runs out by itself. */
  async release(): Promise<void> {
    const client = new KubeClient(this.client.transport, { signal: AbortSignal.timeout(RELEASE_MS) });
    const lease = await client.get(this.address).catch(() => undefined);
    if (!this.isOurs(lease)) return;
    const preconditions = { resourceVersion: lease!.metadata.resourceVersion! };
    await client.delete(this.address, { preconditions }).catch(() => {});
  }

  private isOurs(lease: KubeObject | undefined): boolean {
    return textAt(lease, 'spec', 'holderIdentity') === this.holder;
  }

  private write(lease: KubeObject | undefined): Promise<KubeObject> {
    const renewTime = new Date().toISOString().replace('Z', '000Z');
    const spec = { holderIdentity: this.holder, leaseDurationSeconds: this.terms.seconds, renewTime };
    if (lease) return this.client.replace(this.address, { ...lease, spec });
    return this.client.create(this.address, { metadata: { name: this.address.name }, spec });
  }
}
