import { type Json, type JsonObject, toValue } from '../../values/convert.js';
import { dumpJson } from '../../values/json.js';
import { at, isObject, type KubeObject, parseJsonIfValid, textAt } from '../objects.js';
import { dereference, fieldSchema } from '../schema/narrow.js';
import type { KindSchema } from '../schema/openapi.js';
import { LAST_APPLIED } from '../../values/secrets.js';
import { mergePatch, withMetadata } from '../shape.js';

/** One field as the cluster has it, as it was last applied, and in its kind's schema. */
interface Field {
  readonly live: Json | undefined;
  readonly last: Json | undefined;
  readonly schema: JsonObject;
  readonly definitions: JsonObject;
}

/** Others add their keys to these, so dropping one whole removes only what was applied. */
const SHARED_MAPS = ['labels', 'annotations', 'data'];

export function canonicalJson(value: Json): string {
  return dumpJson(toValue(value), { sortKeys: true, ensureAscii: true, separators: [',', ':'] });
}

/** The object with the record that the next client-side apply, by play, Ansible or kubectl, compares with. */
export function withRecord(object: KubeObject): KubeObject {
  const bare = textAt(object, 'metadata', 'annotations', LAST_APPLIED)
    ? withMetadata(object, { annotations: { [LAST_APPLIED]: null } })
    : object;
  return withMetadata(object, { annotations: { [LAST_APPLIED]: canonicalJson(bare) } });
}

function entriesOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? [...value] : [];
}

/** Removes and gives the first entry with the same key as `like`: two ports may share a number. */
function take(entries: Json[], like: Json, key: string): Json | undefined {
  const index = entries.findIndex((entry) => at(entry, key) === at(like, key));
  return index < 0 ? undefined : entries.splice(index, 1)[0];
}

/** The wanted entries, each merged with its live self, and then those that someone else added. */
function mergedList(wanted: readonly Json[], key: string, field: Field): Json[] {
  const [live, last] = [entriesOf(field.live), entriesOf(field.last)];
  const schema = field.schema['items'] as JsonObject;
  const merged = wanted.map((entry) => {
    const inner = { ...field, schema, live: take(live, entry, key), last: take(last, entry, key) };
    return mergePatch(inner.live, patchFor(entry, inner));
  });
  return [...merged, ...live.filter((entry) => take(last, entry, key) === undefined)];
}

function patchFor(wanted: Json, field: Field): Json {
  const { live, last, definitions } = field;
  const key = textAt(field.schema, 'x-kubernetes-patch-merge-key');
  if (Array.isArray(wanted) && key) return mergedList(wanted, key, field);
  if (!isObject(wanted)) return wanted;
  const parent = dereference(field.schema, definitions);
  const patchAt = (name: string): Json => {
    const dropped = SHARED_MAPS.includes(name) && isObject(at(last, name)) ? {} : null;
    const inner = { live: at(live, name), last: at(last, name), schema: fieldSchema(parent, name) ?? {}, definitions };
    return patchFor(Object.hasOwn(wanted, name) ? wanted[name]! : dropped, inner);
  };
  const names = Object.keys({ ...(isObject(last) ? last : {}), ...wanted });
  return Object.fromEntries(names.map((name) => [name, patchAt(name)]));
}

/** The merge patch that sets what is wanted and removes what was last applied but no longer is. */
export function threeWayPatch(live: KubeObject, wanted: KubeObject, kind: KindSchema | undefined): Json {
  const last = parseJsonIfValid(live.metadata.annotations?.[LAST_APPLIED] ?? '');
  const { root: schema = {}, definitions = {} } = kind ?? {};
  return patchFor(withRecord(wanted), { live, last, schema, definitions });
}
