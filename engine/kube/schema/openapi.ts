import type { Json, JsonObject } from '../../values/convert.js';
import type { KubeClient } from '../client/client.js';
import { apiPath, type Resource } from '../client/discovery.js';
import { unless } from '../client/errors.js';
import { at, groupOf, isObject, type KubeObject, objectsAt, textAt } from '../objects.js';

/** One kind's OpenAPI schema, with the named schemas that its `$ref`s point to. */
export interface KindSchema {
  readonly root: JsonObject;
  readonly definitions: JsonObject;
  /** From a CRD, where a default really is applied and null can be a value. */
  readonly custom: boolean;
  /** Leaves `pattern` to the server. */
  readonly skipsPatterns?: boolean;
}

const TEXT = { type: 'string' };
const TEXTS = { type: 'object', additionalProperties: TEXT };
/** A CRD's schema leaves these out. */
const COMMON_FIELDS = {
  apiVersion: TEXT,
  kind: TEXT,
  metadata: {
    type: 'object',
    properties: {
      name: TEXT,
      generateName: TEXT,
      namespace: TEXT,
      labels: TEXTS,
      annotations: TEXTS,
      finalizers: { type: 'array', items: TEXT },
      ownerReferences: { type: 'array' },
    },
  },
};

function customSchema(root: JsonObject, definitions: JsonObject): KindSchema {
  const properties = { ...(root['properties'] as JsonObject | undefined), ...COMMON_FIELDS };
  return { root: { ...root, properties }, definitions, custom: true };
}

/** The entry of a CRD's `versions` that serves an object's kind, if any does. */
export function servedVersion(
  crd: KubeObject,
  { apiVersion, kind }: Pick<Resource, 'apiVersion' | 'kind'>,
): JsonObject | undefined {
  if (textAt(crd, 'spec', 'names', 'kind') !== kind) return undefined;
  const group = textAt(crd, 'spec', 'group');
  return objectsAt(crd, 'spec', 'versions').find((version) => `${group}/${textAt(version, 'name')}` === apiVersion);
}

export function schemaInCrd(crd: KubeObject, kind: Pick<Resource, 'apiVersion' | 'kind'>): KindSchema | undefined {
  const root = at(servedVersion(crd, kind), 'schema', 'openAPIV3Schema');
  return isObject(root) ? customSchema(root, {}) : undefined;
}

const kindIndexes = new WeakMap<JsonObject, Map<string, string>>();

/** The name of each kind's schema, by `group/version/Kind`. */
function kindIndex(definitions: JsonObject): Map<string, string> {
  const kindsOf = ([name, root]: [string, Json]): [string, string][] =>
    objectsAt(root, 'x-kubernetes-group-version-kind').map(({ group, version, kind }) => [
      ([group, version, kind] as string[]).filter(Boolean).join('/'),
      name,
    ]);
  if (!kindIndexes.has(definitions))
    kindIndexes.set(definitions, new Map(Object.entries(definitions).flatMap(kindsOf)));
  return kindIndexes.get(definitions)!;
}

/** Finds a kind among an OpenAPI document's `components.schemas`. */
export function schemaAmong(
  definitions: JsonObject,
  { apiVersion, kind }: Pick<Resource, 'apiVersion' | 'kind'>,
): KindSchema | undefined {
  const name = kindIndex(definitions).get(`${apiVersion}/${kind}`);
  if (name === undefined) return undefined;
  const root = definitions[name] as JsonObject;
  return /^io\.k8s\.(api|apiextensions-apiserver|kube-aggregator)\./.test(name)
    ? { root, definitions, custom: false }
    : customSchema(root, definitions);
}

/** `undefined` where the server publishes none; then only the server checks the object. */
export async function fetchSchema(client: KubeClient, resource: Resource): Promise<KindSchema | undefined> {
  const group = groupOf(resource.apiVersion);
  if (group.includes('.')) {
    // The published document lags behind a CRD that has just changed.
    const path = `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${resource.plural}.${group}`;
    const crd = await unless([403, 404], client.json<KubeObject>({ path }));
    if (crd) return schemaInCrd(crd, resource);
  }
  const path = `/openapi/v3${apiPath(resource.apiVersion)}`;
  const definitions = await client.remember(path, async (shared) =>
    at(await unless([403, 404, 503], shared.json({ path })), 'components', 'schemas'),
  );
  return isObject(definitions) ? schemaAmong(definitions, resource) : undefined;
}
