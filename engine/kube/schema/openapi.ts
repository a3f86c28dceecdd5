import type { JsonObject } from '../../values/convert.js';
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

/** Finds a kind among an OpenAPI document's `components.schemas`. */
export function schemaAmong(
  definitions: JsonObject,
  { apiVersion, kind }: Pick<Resource, 'apiVersion' | 'kind'>,
): KindSchema | undefined {
  const describes = (entry: JsonObject): boolean =>
    entry['kind'] === kind &&
    [textAt(entry, 'group'), textAt(entry, 'version')].filter(Boolean).join('/') === apiVersion;
  for (const [name, root] of Object.entries(definitions)) {
    if (!isObject(root) || !objectsAt(root, 'x-kubernetes-group-version-kind').some(describes)) continue;
    return /^io\.k8s\.(api|apiextensions-apiserver|kube-aggregator)\./.test(name)
      ? { root, definitions, custom: false }
      : customSchema(root, definitions);
  }
  return undefined;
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
