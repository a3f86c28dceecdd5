import { isDeepStrictEqual } from 'node:util';
import type { Json, JsonObject } from '../../values/convert.js';
import { at, isObject, type KubeObject, type ManagedFields } from '../objects.js';
import { essence } from '../outcome.js';
import { without } from '../shape.js';

/* A manager's `fieldsV1` is a tree whose keys are `f:NAME` for a field, `k:{KEYS}` for a list's entry,
   `v:VALUE` for a set's member, and `.` for the node itself. */

export function entriesOf(live: KubeObject | undefined): ManagedFields[] {
  return (live?.metadata.managedFields ?? []).filter(({ subresource }) => subresource !== 'status');
}

export function appliedBy(live: KubeObject | undefined, manager: string): ManagedFields | undefined {
  return entriesOf(live).find(
    (entry) => entry.manager === manager && entry.operation === 'Apply' && !entry.subresource,
  );
}

export function childrenOf(fields: Json | undefined): string[] {
  return isObject(fields) ? Object.keys(fields).filter((key) => key !== '.') : [];
}

/** Finds each list item's key among `fields`, in time that does not grow with the list. */
function keyFinder(fields: JsonObject): (item: Json) => string | undefined {
  const keys = new Map<string, string>();
  let names: string[] | undefined;
  for (const key of childrenOf(fields).filter((child) => /^[kv]:/.test(child))) {
    const parsed = JSON.parse(key.slice(2)) as Json;
    if (key.startsWith('k:')) names = Object.keys(parsed as JsonObject);
    keys.set(JSON.stringify(names ? Object.values(parsed as JsonObject) : parsed), key);
  }
  return (item) => keys.get(JSON.stringify(names ? names.map((name) => at(item, name)) : item));
}

function isExact(desired: Json, live: Json | undefined, fields: Json | undefined): boolean {
  if (!isObject(fields)) return false;
  const owned = childrenOf(fields);
  if (owned.length === 0) return isDeepStrictEqual(desired, live);
  if (Array.isArray(desired)) {
    if (!Array.isArray(live) || live.length !== desired.length || owned.length !== desired.length) return false;
    const keyOf = keyFinder(fields);
    return desired.every((item, index) => isExact(item, live[index], fields[keyOf(live[index]!) ?? '']));
  }
  return isObject(desired) && hasExactFields(desired, live, fields);
}

function hasExactFields(desired: JsonObject, live: Json | undefined, fields: JsonObject): boolean {
  const names = Object.keys(desired);
  if (names.length !== childrenOf(fields).length) return false;
  return names.every((name) => isExact(desired[name]!, at(live, name), fields[`f:${name}`]));
}

/**
 * Proof that an apply would change nothing: each value is live already, each list is equal in full, and the manager
 * holds exactly these fields, so none has been dropped. In any doubt, as over `0.5` and `500m`, it is false.
 */
export function isApplied(desired: KubeObject, live: KubeObject | undefined, manager: string): boolean {
  const entry = appliedBy(live, manager);
  if (!live || live.metadata.deletionTimestamp || (entry && entry.apiVersion !== desired.apiVersion)) return false;
  const metadata = without(desired.metadata, ['name', 'namespace']);
  const body = without<JsonObject>(desired, ['apiVersion', 'kind', 'metadata']);
  return hasExactFields(Object.keys(metadata).length > 0 ? { ...body, metadata } : body, live, entry?.fieldsV1 ?? {});
}

export function unite(trees: readonly JsonObject[]): JsonObject {
  const keys = new Set(trees.flatMap((tree) => Object.keys(tree)));
  return Object.fromEntries([...keys].map((key) => [key, unite(trees.map((tree) => tree[key]).filter(isObject))]));
}

/** A value without the fields that are in `dropped` and not in `kept`. */
export function withoutFields(value: Json, dropped: JsonObject, kept: JsonObject): Json {
  const survivors = (child: Json, key: string | undefined): Json[] => {
    const [inDropped, inKept] = [at(dropped, key ?? ''), at(kept, key ?? '')];
    if (!isObject(inDropped)) return [child];
    const isWhole = '.' in inDropped || childrenOf(inDropped).length === 0;
    return isWhole && !inKept ? [] : [withoutFields(child, inDropped, isObject(inKept) ? inKept : {})];
  };
  if (Array.isArray(value)) {
    const keyOf = keyFinder(dropped);
    return value.flatMap((item) => survivors(item, keyOf(item)));
  }
  if (!isObject(value)) return value;
  const entries = Object.entries(value).flatMap(([name, item]) =>
    survivors(item, `f:${name}`).map((left) => [name, left]),
  );
  return Object.fromEntries(entries) as JsonObject;
}

/** An autoscaler that sets a count which nobody held is not recorded as its holder. */
const SCALED = { 'f:spec': { 'f:replicas': {} } };

/** Whether all that differs between an object as it was read and as an apply left it is what others wrote meanwhile. */
export function differsOnlyByOthers(before: KubeObject, after: KubeObject, manager: string): boolean {
  const [held, holds] = [appliedBy(before, manager), appliedBy(after, manager)];
  if (!held || !holds || !isDeepStrictEqual(held.fieldsV1, holds.fieldsV1)) return false;
  const anyones = unite([SCALED, ...(after.metadata.managedFields ?? []).map(({ fieldsV1 }) => fieldsV1 ?? {})]);
  const ours = (object: KubeObject): Json => withoutFields(essence(object), anyones, holds.fieldsV1);
  return isDeepStrictEqual(ours(before), ours(after));
}
