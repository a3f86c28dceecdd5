import { isDeepStrictEqual } from 'node:util';
import { describePosition } from '../../values/source.js';
import type { KubeClient } from '../client/client.js';
import { type Catalog, findResource, type Resource, unknownKind } from '../client/discovery.js';
import { unless } from '../client/errors.js';
import type { Manifest } from '../manifest.js';
import { collectionOf, CRD, groupBy, groupKind, keyOf, type KubeObject, textAt } from '../objects.js';
import { phaseOf } from '../order.js';
import { withoutEmptyFields } from '../schema/narrow.js';
import { fetchSchema, schemaInCrd, servedVersion } from '../schema/openapi.js';
import { type Problem, refuse } from '../schema/problems.js';
import { validateKind } from '../schema/validate.js';
import { without } from '../shape.js';
import { isApplied } from './fields.js';
import { addressOfItem, type ApplyOptions, faultIn, type Item } from './item.js';
import { stampRestarts } from './restart.js';

/** From this many objects of one kind in one namespace, one list is quicker than asking for each. */
const WORTH_A_LIST = 6;

function resourceInCrd(crd: KubeObject, { apiVersion, kind }: KubeObject): Resource {
  const plural = textAt(crd, 'spec', 'names', 'plural') ?? '';
  return { apiVersion, kind, plural, namespaced: textAt(crd, 'spec', 'scope') === 'Namespaced' };
}

function crdsAmong(objects: Iterable<KubeObject>): KubeObject[] {
  return [...objects].filter((object) => groupKind(object) === CRD);
}

function itemOf(
  manifest: Manifest,
  catalog: Catalog,
  crds: readonly KubeObject[],
  namespace: string,
): Item | undefined {
  const { object, locate } = manifest;
  const served = findResource(catalog, object.apiVersion, object.kind);
  const crd = crds.find((candidate) => servedVersion(candidate, object));
  const resource = served ?? (crd && resourceInCrd(crd, object));
  if (!resource) return undefined;
  const metadata = resource.namespaced
    ? { ...object.metadata, namespace: object.metadata.namespace || namespace }
    : without(object.metadata, ['namespace']);
  return { object: { ...object, kind: resource.kind, metadata }, locate, resource, crd, isNewKind: !served };
}

function refuseRepeats(items: readonly Item[]): void {
  const named = items.filter(({ object }) => object.metadata.name);
  for (const [first, second] of groupBy(named, ({ object }) => keyOf(object))) {
    const place = second && first!.locate();
    if (second) throw faultIn(second, `it is defined twice${place ? `, first at ${describePosition(place)}` : ''}.`);
  }
}

/** Finds each object's kind, by discovery or in a CRD of the set. With `dropUnknown`, one that has none is left out. */
export async function resolveItems(
  client: KubeClient,
  manifests: readonly Manifest[],
  {
    namespace,
    earlier,
    check,
    dropUnknown,
  }: Pick<ApplyOptions, 'namespace' | 'earlier' | 'check'> & { dropUnknown?: boolean },
): Promise<Item[]> {
  const [inSet, remembered] = [crdsAmong(manifests.map(({ object }) => object)), crdsAmong(earlier?.values() ?? [])];
  const catalog = await client.catalogWith((known) =>
    manifests.flatMap(({ object: { apiVersion, kind } }) => (findResource(known, apiVersion, kind) ? [] : apiVersion)),
  );
  const items = manifests.flatMap((manifest) => {
    const { apiVersion, kind } = manifest.object;
    // Discovery lags behind a new CRD, and never shows one from a check.
    const item =
      (check ? undefined : itemOf(manifest, catalog, inSet, namespace)) ??
      itemOf(manifest, catalog, [...inSet, ...remembered], namespace);
    if (item || (dropUnknown && !catalog.unavailable.includes(apiVersion))) return item ?? [];
    throw Object.assign(unknownKind(catalog, apiVersion, kind), { position: manifest.locate(['kind']) });
  });
  refuseRepeats(items);
  return items;
}

async function readGroup(client: KubeClient, group: readonly Item[]): Promise<void> {
  const { resource, object } = group[0]!;
  const collection = { resource, namespace: object.metadata.namespace };
  // One page only: the namespace may hold far more than we care about. A user may also get but not list.
  const limit = Math.max(500, group.length * 4);
  const listing =
    group.length < WORTH_A_LIST ? undefined : await unless([403, 404], client.page(collection, { limit }));
  const listed = new Map(listing?.items.map((live) => [live.metadata.name, live]));
  const read = async (item: Item): Promise<void> => {
    item.live = listed.get(item.object.metadata.name);
    if (!item.live && (!listing || listing.next)) item.live = await client.get(addressOfItem(item));
  };
  await Promise.all(group.map(read));
}

export async function readLive(client: KubeClient, items: readonly Item[]): Promise<void> {
  const named = items.filter(({ object }) => object.metadata.name);
  await Promise.all(groupBy(named, collectionOf).map((group) => readGroup(client, group)));
}

export function needsWrite(item: Item, { manager, createOnly }: ApplyOptions): boolean {
  if (createOnly) return !item.live || Boolean(item.live.metadata.deletionTimestamp);
  return item.runsAgain === true || !isApplied(item.object, item.live, manager);
}

async function schemaProblems(
  client: KubeClient,
  group: readonly Item[],
  { skipsPatterns }: ApplyOptions,
): Promise<Problem[]> {
  const { resource, crd } = group[0]!;
  const schema = crd ? schemaInCrd(crd, resource) : await fetchSchema(client, resource);
  for (const item of schema ? group : [])
    item.object = withoutEmptyFields(item.object, schema!.root, schema!) as KubeObject;
  return (await validateKind(group, schema && { ...schema, skipsPatterns })).flatMap((problems, index) => {
    const item = group[index]!;
    item.isPartial = problems.some(({ missing }) => missing);
    return problems.filter(({ missing }) => !missing || !item.live);
  });
}

async function namespaceProblems(
  client: KubeClient,
  all: readonly Item[],
  { earlier }: ApplyOptions,
): Promise<Problem[]> {
  const resource = await client.resource('v1', 'Namespace');
  const declared = new Set(all.map(({ object }) => keyOf(object)));
  const check = async (group: readonly Item[]): Promise<Problem[]> => {
    const { object, locate } = group[0]!;
    const name = object.metadata.namespace;
    const key = `Namespace//${name}`;
    if (typeof name !== 'string' || group.some(({ live }) => live) || declared.has(key) || earlier?.has(key)) return [];
    if (
      await unless(
        [403],
        client.get({ resource, name }).then((found) => !found),
      )
    ) {
      const hint = 'Check its spelling, or add a Namespace object to the set.';
      return [
        { message: `The namespace '${name}' does not exist.`, position: locate(['metadata', 'namespace']), hint },
      ];
    }
    return [];
  };
  return (await Promise.all(groupBy(all, ({ object }) => object.metadata.namespace ?? '').map(check))).flat();
}

export async function readItems(client: KubeClient, items: readonly Item[]): Promise<void> {
  for (const item of items) phaseOf(item);
  await readLive(client, items);
  stampRestarts(items);
}

/** Refuses, with every problem at once, items that are to be written and that the cluster would not take. */
export async function checkItems(client: KubeClient, items: readonly Item[], options: ApplyOptions): Promise<void> {
  const pending = items.filter((item) => needsWrite(item, options));
  const kinds = groupBy(pending, ({ resource }) => `${resource.apiVersion} ${resource.kind}`);
  const checks = [
    namespaceProblems(client, items, options),
    ...kinds.map((group) => schemaProblems(client, group, options)),
  ];
  refuse((await Promise.all(checks)).flat());
}

/**
 * Whether the items are one new object that the bundled schemas pass. One request creates it or does not, so nothing
 * can be half applied, and the cluster's megabytes of schemas are needed only to explain a refusal.
 */
export async function isPlainCreation(items: readonly Item[], { check }: ApplyOptions): Promise<boolean> {
  const [item] = items;
  if (!item || items.length > 1 || item.live || check) return false;
  const { KnownKinds } = await import('../schema/bundled.js');
  const schema = new KnownKinds().schemaOf(item.object);
  if (!schema || !isDeepStrictEqual(item.object, withoutEmptyFields(item.object, schema.root, schema))) return false;
  return (await validateKind(items, schema)).flat().length === 0;
}

/** Reads the live objects, and checks all that are to be written. It writes nothing. */
export async function inspect(client: KubeClient, items: readonly Item[], options: ApplyOptions): Promise<void> {
  await readItems(client, items);
  await checkItems(client, items, options);
}
