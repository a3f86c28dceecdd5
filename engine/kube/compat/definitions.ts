import { type JsonObject, toJs } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import { isDict, type Value } from '../../values/model.js';
import type { Source } from '../../values/source.js';
import { parseYamlDocuments } from '../../values/yaml.js';
import { type Locate, locateIn, within } from '../manifest.js';

/** An object that may be partial, and where it was written. */
export interface Definition {
  readonly object: JsonObject;
  readonly locate: Locate;
}

/** A `ConfigMapList` lends its items a kind and a version. */
function objectsIn(value: Value, locate: Locate): Definition[] {
  if (value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item, index) => objectsIn(item, within(locate, index)));
  if (!isDict(value)) throw new PlayError('A Kubernetes object must be a mapping.');
  const [written, items] = [value.get('kind'), value.get('items')];
  const kind = typeof written === 'string' ? /^(.*)List$/.exec(written)?.[1] : undefined;
  if (kind === undefined || items === undefined)
    return value.size > 0 ? [{ object: toJs(value) as JsonObject, locate }] : [];
  const lent: JsonObject = kind ? { kind, apiVersion: toJs(value.get('apiVersion') ?? null) } : {};
  return objectsIn(items, within(locate, 'items')).map((item) => ({ ...item, object: { ...lent, ...item.object } }));
}

/** Reads YAML by Ansible's rules, not kubectl's. */
export function locatedInText({ path, text, secret }: Source): Definition[] {
  // An error must not quote the lines of a Secret.
  const documents = parseYamlDocuments({ path, text, secret: secret || /\bSecret\b/.test(text) });
  return documents.flatMap((document) => objectsIn(document, locateIn(document)));
}

/** From an object, YAML text, or a list of either. */
export function locatedIn(value: Value, locate: Locate): Definition[] {
  const read = (entry: Value, at: Locate): Definition[] =>
    typeof entry === 'string' ? locatedInText({ path: '<definition>', text: entry }) : objectsIn(entry, at);
  return Array.isArray(value)
    ? value.flatMap((entry, index) => read(entry, within(locate, index)))
    : read(value, locate);
}

export function parseDefinitions(path: string, text: string): JsonObject[] {
  return locatedInText({ path, text }).map(({ object }) => object);
}

export function definitionsIn(value: Value): JsonObject[] {
  return locatedIn(value, locateIn(value)).map(({ object }) => object);
}
