import { setTimeout as sleep } from 'node:timers/promises';
import type { Address } from '../../../engine/kube/client/client.js';
import { hasStatus } from '../../../engine/kube/client/errors.js';
import type { Query } from '../../../engine/kube/client/transport.js';
import { follow } from '../../../engine/kube/client/watch.js';
import { hideFields } from '../../../engine/kube/compat/changes.js';
import { describeObject, type KubeObject, objectsAt } from '../../../engine/kube/objects.js';
import { readinessOf } from '../../../engine/kube/wait/readiness.js';
import type { ArgumentsOf } from '../../../engine/module/index.js';
import type { waitArgs } from './args.js';
import { findObjects, type Visit } from './cluster.js';

export type WaitArgs = ArgumentsOf<typeof waitArgs>;
type Condition = NonNullable<WaitArgs['wait_condition']>;
export type Timing = Pick<WaitArgs, 'wait_timeout' | 'wait_sleep'>;

export interface Waited {
  readonly isMet: boolean;
  /** As they were last seen. */
  readonly objects: KubeObject[];
  readonly duration: number;
}

/** The most that a timer can count. */
const LONGEST_MS = 2 ** 31 - 1;
const WORKLOADS = ['Deployment', 'DaemonSet', 'StatefulSet'];

function hasCondition(object: KubeObject, { type, status, reason }: Condition): boolean {
  const found = objectsAt(object, 'status', 'conditions').find((entry) => entry['type'] === type);
  // To kubernetes.core, `False` is unknown enough.
  const isMet = found?.['status'] === status || (status === 'Unknown' && found?.['status'] === 'False');
  return isMet && (!reason || found['reason'] === reason);
}

/** kubernetes.core knows a few kinds. Any other, a Job too, is ready once it exists. */
export function isReady(object: KubeObject, condition?: Condition): boolean {
  const has = (type: string, status: Condition['status']): boolean =>
    hasCondition(object, { type, status, reason: '' });
  if (condition?.type) return hasCondition(object, condition);
  // It does not wait out a StatefulSet's `minReadySeconds`.
  if (WORKLOADS.includes(object.kind) && object.apiVersion === 'apps/v1')
    return readinessOf(hideFields(object, ['spec.minReadySeconds']) as KubeObject).state === 'ready';
  if (object.kind === 'ClusterOperator') {
    return has('Available', 'True') && has('Degraded', 'False') && has('Progressing', 'False');
  }
  const containers = objectsAt(object, 'status', 'containerStatuses');
  return object.kind !== 'Pod' || (containers.length > 0 && containers.every(({ ready }) => ready));
}

/** Watches what an address and query select until `isMet`, so it ends at the change and not at the next look. */
export async function waitUntil(
  { client, task }: Visit,
  [address, query = {}]: readonly [Address, Query?],
  timing: Timing,
  isMet: (objects: KubeObject[]) => boolean,
): Promise<Waited> {
  const start = performance.now();
  const stop = new AbortController();
  let objects: KubeObject[] = [];
  const see = (found: KubeObject[]): void => {
    if (stop.signal.aborted) return;
    objects = found;
    if (isMet(objects)) stop.abort();
  };
  const poll = async (): Promise<void> => {
    while (await sleep(Math.max(timing.wait_sleep, 1) * 1000, true, { signal: stop.signal }).catch(() => false)) {
      see(await findObjects(client, address, query));
    }
  };
  see(await findObjects(client, address, query));
  if (!stop.signal.aborted) {
    task.progress(`Waiting for ${objects.length === 1 ? describeObject(objects[0]!) : address.resource.plural}`);
    const timer = setTimeout(() => stop.abort(), Math.min(timing.wait_timeout * 1000, LONGEST_MS));
    await follow(client.until(stop.signal), address, query, (mirror) => see([...mirror.values()]))
      .catch((error: unknown) => (hasStatus(error, 403, 405) ? poll() : Promise.reject(error as Error)))
      .finally(() => clearTimeout(timer));
    task.signal.throwIfAborted();
  }
  return { isMet: isMet(objects), objects, duration: Math.round((performance.now() - start) / 1000) };
}

export function waitUntilReady(visit: Visit, selection: readonly [Address, Query?], args: WaitArgs): Promise<Waited> {
  const areReady = (objects: KubeObject[]): boolean =>
    objects.length > 0 && objects.every((object) => isReady(object, args.wait_condition));
  return waitUntil(visit, selection, args, areReady);
}

/** By their ids, since a controller may make another of the same name. */
export function waitUntilGone(
  visit: Visit,
  selection: readonly [Address, Query?],
  timing: Timing,
  doomed: readonly KubeObject[],
): Promise<Waited> {
  const ids = new Set(doomed.map(({ metadata }) => metadata.uid));
  return waitUntil(visit, selection, timing, (objects) => !objects.some(({ metadata }) => ids.has(metadata.uid)));
}
