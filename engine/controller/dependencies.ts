import { hash } from 'node:crypto';
import { once } from 'node:events';
import { pathOf } from '../kube/client/client.js';
import type { ApiError } from '../kube/client/errors.js';
import { keyOf, type KubeObject } from '../kube/objects.js';
import type { Json } from '../values/convert.js';
import { Watch, type WatchTarget } from './watch.js';

/** Picks the part of an object's metadata whose change matters. */
export type Essence = (object: KubeObject) => (Json | undefined)[];

/** An object that a Template's last turn relied on. */
export interface Dependency {
  /** A watch that covers it. Equal targets share one. */
  readonly target: WatchTarget;
  readonly name: string;
  /** As the turn found or left it. */
  readonly seen: KubeObject | undefined;
  readonly essence: Essence;
  readonly wake: () => void;
}

interface Expectation extends Pick<Dependency, 'essence' | 'wake'> {
  readonly key: string;
  readonly stamp: string;
}

function stampOf(object: KubeObject | undefined, essence: Essence): string {
  return object ? hash('sha1', JSON.stringify([object.metadata.uid, ...essence(object)])) : '';
}

/** One watch, and what the Templates that share it expect it to show. */
class SharedWatch {
  readonly watch: Watch;
  users = 0;
  private readonly expected = new Map<string, Set<Expectation>>();

  constructor(
    readonly id: string,
    target: WatchTarget,
  ) {
    this.watch = new Watch(target, {
      onChange: (key) => this.expectations(key).forEach((expectation) => this.check(expectation)),
      onRefusal: () => this.expectations().forEach(({ wake }) => wake()),
    });
  }

  add(expectation: Expectation): void {
    const { key } = expectation;
    this.expected.set(key, (this.expected.get(key) ?? new Set<Expectation>()).add(expectation));
  }

  remove(expectation: Expectation): void {
    const others = this.expected.get(expectation.key);
    if (others?.delete(expectation) && others.size === 0) this.expected.delete(expectation.key);
  }

  check({ key, stamp, essence, wake }: Expectation): void {
    if (stampOf(this.watch.objects.get(key), essence) !== stamp) wake();
  }

  private expectations(key?: string): Expectation[] {
    if (key !== undefined) return [...(this.expected.get(key) ?? [])];
    return [...this.expected.values()].flatMap((expectations) => [...expectations]);
  }
}

/** What one turn relied on. Any change to it from then on wakes the Template. */
export class Reliance {
  private readonly began = performance.now();
  private readonly held: [SharedWatch, Expectation][] = [];

  constructor(private readonly watches: Map<string, SharedWatch>) {}

  add({ target, name, seen, essence, wake }: Dependency): void {
    const { resource, namespace } = target.address;
    const id = JSON.stringify([target.transport.endpoint.impersonateUser, pathOf(target.address), target.query]);
    const shared = this.watches.get(id) ?? new SharedWatch(id, target);
    const key = keyOf({
      apiVersion: resource.apiVersion,
      kind: resource.kind,
      metadata: { name, namespace: namespace ?? '' },
    });
    const expectation = { key, stamp: stampOf(seen, essence), essence, wake };
    this.watches.set(id, shared);
    this.held.push([shared, expectation]);
    shared.users += 1;
    shared.add(expectation);
    // A watch with no news since the turn began can only be behind what the turn saw.
    if (shared.watch.changedAt >= this.began) shared.check(expectation);
  }

  /** The server's refusal of one of the watches, once all have been tried. */
  async refusal(signal: AbortSignal): Promise<ApiError | undefined> {
    const watches = [...new Set(this.held.map(([{ watch }]) => watch))];
    if (!signal.aborted) await Promise.race([Promise.all(watches.map(({ tried }) => tried)), once(signal, 'abort')]);
    signal.throwIfAborted();
    return watches.find(({ refusal }) => refusal)?.refusal;
  }

  mute(): void {
    for (const [shared, expectation] of this.held) shared.remove(expectation);
  }

  /** Closes the watches that no other turn uses. */
  release(): void {
    this.mute();
    for (const [shared] of this.held.splice(0)) {
      if (--shared.users > 0) continue;
      shared.watch.close();
      this.watches.delete(shared.id);
    }
  }
}

/** The watches on all that Templates rely on: their Vars, those Vars' Secrets, and the objects that they made. */
export class Dependencies {
  private readonly watches = new Map<string, SharedWatch>();
  private readonly byTemplate = new Map<string, Reliance>();

  /** Replaces a Template's dependencies with those that `turn` adds. Watches that both use stay open throughout. */
  async during<T>(key: string, turn: (reliance: Reliance) => Promise<T>): Promise<T> {
    const [before, reliance] = [this.byTemplate.get(key), new Reliance(this.watches)];
    this.byTemplate.set(key, reliance);
    before?.mute();
    return turn(reliance).finally(() => before?.release());
  }

  forget(key: string): void {
    this.byTemplate.get(key)?.release();
    this.byTemplate.delete(key);
  }

  close(): void {
    for (const key of this.byTemplate.keys()) this.forget(key);
  }
}
