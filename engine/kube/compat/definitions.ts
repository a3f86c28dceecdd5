import { type Json, type JsonObject, toJs } from '../../values/convert.js';
import { PlayError } from '../../values/errors.js';
import type { Value } from '../../values/model.js';
import { parseYamlDocuments } from '../../values/yaml.js';
import { isObject, textAt } from '../objects.js';

/** The objects in a value, which may each be partial. A `ConfigMapList` lends its items a kind and a version. */
function objectsIn(value: Json): JsonObject[] {
  if (value === null) return [];
  if (Array.isArray(value)) return value.flatMap(objectsIn);
  if (!isObject(value)) throw new PlayError('A Kubernetes object must be a mapping.');
  const { apiVersion, items } = value;
  const kind = /^(.*)List$/.exec(textAt(value, 'kind') ?? '')?.[1];
  if (kind === undefined || items === undefined) return Object.keys(value).length > 0 ? [value] : [];
  return objectsIn(items).map((item) => (kind ? { kind, apiVersion: apiVersion ?? null, ...item } : item));
}

/** Reads YAML by Ansible's rules, not kubectl's. */
export function parseDefinitions(path: string, text: string): JsonObject[] {
  // An error must not quote the lines of a Secret.
  return objectsIn(toJs(parseYamlDocuments({ path, text, secret: /\bSecret\b/.test(text) })));
}

/** From an object, YAML text, or a list of either. */
export function definitionsIn(value: Value): JsonObject[] {
  const entries = [toJs(value)].flat();
  return entries.flatMap((entry) =>
    typeof entry === 'string' ? parseDefinitions('<definition>', entry) : objectsIn(entry),
  );
}
