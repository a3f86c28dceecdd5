import { setTimeout as sleep } from 'node:timers/promises';
import { addressOfItem, type Item } from '../apply/item.js';
import type { KubeClient } from '../client/client.js';
import { hasStatus, unless } from '../client/errors.js';
import { follow } from '../client/watch.js';
import { at, collectionOf, groupBy, isObject, keyOf, type KubeObject } from '../objects.js';
import { ownerOf, ownsPods } from './pods.js';
import { readinessOf } from './readiness.js';

const POLL_MS = 1000;
/** Changes come in bursts, and each look goes over every object. */
const BURST_MS = 20;

/** The latest state of some objects and of their pods, kept by watching until it is closed. */
export class LiveView {
  private readonly stop = new AbortController();
  private readonly client: KubeClient;
  private readonly collections = new Map<string, ReadonlyMap<string, KubeObject>>();
  private readonly dependants = new Map<string, ReadonlyMap<string, KubeObject>>();
  private readonly completed = new Map<string, KubeObject>();
  private owners: Map<string, KubeObject[]> | undefined;
  private isDirty = false;
  private failure: { error: unknown } | undefined;
  private wake: (() => void) | undefined;

  constructor(client: KubeClient) {
    this.client = client.until(this.stop.signal);
    client.options.signal?.addEventListener('abort', () => this.fail(client.options.signal?.reason), {
      signal: this.stop.signal,
    });
  }

  watch(items: readonly Item[]): void {
    for (const group of groupBy(items, collectionOf))
      this.watchGroup(group).catch((error: unknown) => this.fail(error));
  }

  watchPods(items: readonly Item[]): void {
    const workloads = items.map(({ object, outcome }) => outcome?.after ?? object).filter(ownsPods);
    for (const group of groupBy(workloads, ({ metadata }) => metadata.namespace!)) {
      const labels = group.length === 1 ? at(group[0], 'spec', 'selector', 'matchLabels') : undefined;
      const labelSelector = Object.entries(isObject(labels) ? labels : {})
        .map(([name, value]) => `${name}=${value as string}`)
        .join(',');
      const watchKind = async (apiVersion: string, kind: string): Promise<void> => {
        const address = {
          resource: await this.client.resource(apiVersion, kind),
          namespace: group[0]!.metadata.namespace,
        };
        const key = `${kind} ${address.namespace}`;
        await unless(
          [403],
          follow(this.client, address, { labelSelector }, (all) => this.store(this.dependants, key, all)),
        );
      };
      Promise.all([watchKind('v1', 'Pod'), watchKind('apps/v1', 'ReplicaSet')]).catch((error: unknown) =>
        this.fail(error),
      );
    }
  }

  /** `undefined` until its collection has been read, and `null` if it does not exist. */
  latest(item: Item): KubeObject | null | undefined {
    const collection = this.collections.get(collectionOf(item));
    return collection && (collection.get(keyOf(item.object)) ?? null);
  }

  /** A Job as it was when it completed. One with a short time to live may be gone before the next look. */
  completedJob(item: Item): KubeObject | undefined {
    return this.completed.get(keyOf(item.object));
  }

  ownedBy(owner: KubeObject): KubeObject[] {
    if (!this.owners) {
      const all = [...this.dependants.values()].flatMap((objects) => [...objects.values()]);
      this.owners = new Map(groupBy(all, ownerOf).map((group) => [ownerOf(group[0]!), group]));
    }
    return this.owners.get(owner.metadata.uid!) ?? [];
  }

  /** Waits for a change since the last call. False if `deadline` comes first. */
  async changes(deadline: number): Promise<boolean> {
    if (!this.isDirty && !this.failure) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        timer = setTimeout(resolve, Math.min(2 ** 31 - 1, Math.max(0, deadline - Date.now()) + 1));
      });
      clearTimeout(timer);
    }
    if (this.failure) throw this.failure.error;
    await sleep(BURST_MS);
    this.isDirty = false;
    return Date.now() < deadline;
  }

  /** For a verdict that time alone can change. */
  lookAgainIn(milliseconds: number): void {
    setTimeout(() => this.touch(), milliseconds).unref();
  }

  close(): void {
    this.stop.abort();
  }

  private async watchGroup(group: readonly Item[]): Promise<void> {
    const key = collectionOf(group[0]!);
    const { name, ...collection } = addressOfItem(group[0]!);
    try {
      const address = group.length === 1 ? { ...collection, name } : collection;
      await follow(this.client, address, {}, (all, changed) => {
        const object = all.get(changed ?? '');
        if (object?.kind === 'Job' && readinessOf(object).state === 'ready') this.completed.set(changed!, object);
        this.store(this.collections, key, all);
      });
    } catch (error) {
      // A user may get but not watch, and a kind goes with its CRD.
      if (!hasStatus(error, 403, 404, 405)) throw error;
      for (;;) {
        const found = await Promise.all(group.map((item) => this.client.get(addressOfItem(item))));
        this.store(this.collections, key, new Map(found.flatMap((live) => (live ? [[keyOf(live), live]] : []))));
        await sleep(POLL_MS, undefined, { signal: this.client.options.signal });
      }
    }
  }

  private store(place: typeof this.collections, key: string, objects: ReadonlyMap<string, KubeObject>): void {
    place.set(key, objects);
    this.owners = undefined;
    this.touch();
  }

  private touch(): void {
    this.isDirty = true;
    this.wake?.();
  }

  private fail(error: unknown): void {
    this.failure ??= { error };
    this.wake?.();
  }
}
