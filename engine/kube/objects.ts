import { addTo } from '../support/maps.js';
import type { Json, JsonObject } from '../values/convert.js';

export type ManagedFields = JsonObject & {
  manager: string;
  operation: string;
  apiVersion: string;
  subresource?: string;
  fieldsV1: JsonObject;
};

export type Metadata = JsonObject & {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  deletionTimestamp?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  managedFields?: ManagedFields[];
};

/** A Kubernetes object as plain JSON. */
export type KubeObject = JsonObject & { apiVersion: string; kind: string; metadata: Metadata };

export type FieldPath = readonly (string | number)[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value at a path, if every step of it exists. */
export function at(value: Json | undefined, ...path: FieldPath): Json | undefined {
  let found = value;
  for (const step of path) {
    if (typeof found !== 'object' || found === null || !Object.hasOwn(found, step)) return undefined;
    found = (found as JsonObject)[step];
  }
  return found;
}

export function textAt(value: Json | undefined, ...path: FieldPath): string | undefined {
  const found = at(value, ...path);
  return typeof found === 'string' ? found : undefined;
}

export function numberAt(value: Json | undefined, ...path: FieldPath): number | undefined {
  const found = at(value, ...path);
  return typeof found === 'number' ? found : undefined;
}

/** The mappings in the list at a path. */
export function objectsAt(value: Json | undefined, ...path: FieldPath): JsonObject[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found.filter(isObject) : [];
}

/** The API group of an `apiVersion`: empty for `v1`. */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));
}

/** `Deployment.apps`, or `Secret` in the core group. A custom resource may reuse a built-in kind's bare name. */
export function groupKind({ apiVersion, kind }: { apiVersion: string; kind: string }): string {
  const group = groupOf(apiVersion);
  return group ? `${kind}.${group}` : kind;
}

export const CRD = 'CustomResourceDefinition.apiextensions.k8s.io';

/** Equal for two versions of one object. */
export function keyOf(object: KubeObject): string {
  return `${groupKind(object)}/${object.metadata.namespace ?? ''}/${nameOf(object)}`;
}

function nameOf({ metadata }: KubeObject): string {
  return metadata.name ?? `${textAt(metadata, 'generateName')}*`;
}

/** `Deployment shop/web` */
export function describeObject(object: KubeObject): string {
  const { namespace } = object.metadata;
  return `${object.kind} ${namespace ? `${namespace}/` : ''}${nameOf(object)}`;
}

/** Only what names the object. */
export function referenceTo({ apiVersion, kind, metadata: { name, namespace } }: KubeObject): KubeObject {
  return { apiVersion, kind, metadata: namespace ? { name, namespace } : { name } };
}

export function groupBy<T>(items: Iterable<T>, key: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) addTo(groups, key(item), item);
  return [...groups.values()];
}

export function parseJsonIfValid(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** Equal for objects that one request can list. */
export function collectionOf({ object }: { object: KubeObject }): string {
  return `${object.apiVersion} ${object.kind} ${object.metadata.namespace}`;
}
