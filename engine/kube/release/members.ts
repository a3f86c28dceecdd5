import { appliedBy } from '../apply/fields.js';
import { readLive } from '../apply/inspect.js';
import { faultIn, type Item } from '../apply/item.js';
import { isPrecious } from '../apply/refusals.js';
import { digestOf } from '../apply/restart.js';
import { unknownKind } from '../client/discovery.js';
import { manifestOf } from '../manifest.js';
import { MARK } from '../marks.js';
import { groupKind, groupOf, keyOf, type KubeObject, referenceTo } from '../objects.js';
import type { Content, Summary } from './revision.js';
import type { ReleaseStore } from './store.js';

export function membershipLabels({ name, namespace }: ReleaseStore): Record<string, string> {
  return { [MARK.release]: name, [MARK.releaseNamespace]: namespace };
}

/** Equal for equal sets of objects, in any order. */
export function digestOfSet(objects: readonly KubeObject[]): string {
  return digestOf(Object.fromEntries(objects.map((object) => [keyOf(object), object])));
}

/** A release's stored state. */
export interface Past {
  readonly history: readonly Summary[];
  /** The last revision that succeeded, then each one tried since. Any of their objects may be live. */
  readonly recent: readonly (Summary & Content)[];
}

export async function readPast(store: ReleaseStore): Promise<Past> {
  const history = await store.history();
  const start = Math.max(
    0,
    history.findLastIndex(({ status }) => status === 'deployed'),
  );
  const recent = history.slice(start).map(async (summary) => ({ ...summary, ...(await store.read(summary)) }));
  return { history, recent: await Promise.all(recent) };
}

/** Controllers copy labels to other objects, so the label alone proves nothing. */
export function isMember(live: KubeObject | undefined, store: ReleaseStore): boolean {
  const isLabelled = Object.entries(membershipLabels(store)).every(
    ([key, value]) => live?.metadata.labels?.[key] === value,
  );
  return isLabelled && appliedBy(live, store.manager) !== undefined;
}

/** The live objects that the release has recorded and still holds, bar those in `staying`. */
export async function liveMembers(
  store: ReleaseStore,
  { recent }: Past,
  staying: readonly KubeObject[] = [],
): Promise<Item[]> {
  const recorded = new Map(
    recent.flatMap(({ objects, kept }) => [...kept, ...objects]).map((object) => [keyOf(object), object]),
  );
  for (const object of staying) recorded.delete(keyOf(object));
  if (recorded.size === 0) return [];
  const catalog = await store.client.catalog({ fresh: true });
  const items = [...recorded.values()].flatMap((object) => {
    // The recorded version may be one that the cluster no longer serves.
    const resource = catalog.resources.find((served) => groupKind(served) === groupKind(object));
    if (resource)
      return [{ ...manifestOf({ ...referenceTo(object), apiVersion: resource.apiVersion }), resource } as Item];
    const silent = catalog.unavailable.find((apiVersion) => groupOf(apiVersion) === groupOf(object.apiVersion));
    if (silent) throw unknownKind(catalog, silent, object.kind);
    return [];
  });
  await readLive(store.client, items);
  return items.filter(({ live }) => isMember(live, store));
}

/** Whether an object stays although it has left the set. */
export function isSpared({ object, live }: Item, pruneKinds: readonly string[] = []): boolean {
  const isKept = live?.metadata.annotations?.['helm.sh/resource-policy'] === 'keep';
  return isKept || (isPrecious(object) && !pruneKinds.includes(object.kind));
}

/** Equal values raise no conflict on the server, so two owners could otherwise share an object, and one delete it. */
export function refuseOthersObjects(items: readonly Item[], store: ReleaseStore): void {
  for (const item of items) {
    const { labels = {}, annotations = {} } = item.live?.metadata ?? {};
    const [holder, home] = [labels[MARK.release], labels[MARK.releaseNamespace]];
    if (holder && (holder !== store.name || home !== store.namespace)) {
      const hint = "Take it out of one of the two, or set 'force_conflicts: true' to move it to this release.";
      throw faultIn(item, `conflict: it is held by the release '${holder}' in ${home} (play/${holder}).`, hint);
    }
    const helmRelease = annotations['meta.helm.sh/release-name'];
    if (helmRelease && !holder) {
      const hint = `Take it over first: play release adopt ${helmRelease} -n ${annotations['meta.helm.sh/release-namespace']}`;
      throw faultIn(item, `conflict: it is held by the Helm release '${helmRelease}'.`, hint);
    }
  }
}
