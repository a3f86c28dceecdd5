import { type Address, addressOf, type PatchType } from '../../../engine/kube/client/client.js';
import type { Resource } from '../../../engine/kube/client/discovery.js';
import { hasStatus } from '../../../engine/kube/client/errors.js';
import { threeWayPatch, withRecord } from '../../../engine/kube/compat/three-way.js';
import type { KubeObject } from '../../../engine/kube/objects.js';
import { fetchSchema } from '../../../engine/kube/schema/openapi.js';
import type { Json } from '../../../engine/module/index.js';
import { explained, lacksNamespace, namespaceRequired, type Visit } from './cluster.js';

export interface WriteOptions {
  readonly force: boolean;
  readonly apply: boolean;
  readonly merge_type?: readonly string[];
  readonly server_side_apply?: { readonly field_manager: string; readonly force_conflicts: boolean };
}

export interface Write {
  readonly resource: Resource;
  readonly wanted: KubeObject;
  readonly live: KubeObject | undefined;
  /** `live` was read a while ago, so the server is to refuse the write if it has changed since. */
  readonly isGuarded?: boolean;
}

export type Method = 'apply' | 'create' | 'replace' | 'update';

/** The name under which kubernetes.core owns fields. Sharing it lets either tool follow the other without conflict. */
export const FIELD_MANAGER = { fieldManager: 'OpenAPI-Generator' };
const PATCH_TYPES: Readonly<Record<string, PatchType>> = { 'strategic-merge': 'strategic', merge: 'merge' };

function hasLists(value: unknown): boolean {
  return Array.isArray(value) || (typeof value === 'object' && value !== null && Object.values(value).some(hasLists));
}

function guarded(body: Json, { live, isGuarded }: Write): KubeObject {
  const object = body as KubeObject;
  if (!live || !isGuarded) return object;
  const { uid, resourceVersion } = live.metadata;
  return { ...object, metadata: { uid, resourceVersion, ...object.metadata } } as KubeObject;
}

async function apply(visit: Visit, address: Address, write: Write, options: WriteOptions): Promise<KubeObject> {
  const { client, writing } = visit;
  const { resource, wanted, live } = write;
  if (options.server_side_apply) {
    const { field_manager: fieldManager, force_conflicts: force } = options.server_side_apply;
    return client.patch(address, 'apply', guarded(wanted, write), { ...writing, fieldManager, force });
  }
  if (!live) return client.create(address, withRecord(wanted), writing);
  const schema = hasLists(wanted) ? await fetchSchema(client, resource) : undefined;
  return client.patch(address, 'merge', guarded(threeWayPatch(live, wanted, schema), write), writing);
}

const takesOnlyMerge = new WeakSet<Resource>();

/** Tries each kind of patch in turn: custom resources refuse a strategic one. */
async function update(
  visit: Visit,
  address: Address,
  wanted: KubeObject,
  types: readonly string[],
): Promise<KubeObject> {
  const [type, ...others] = types.length > 1 && takesOnlyMerge.has(address.resource) ? ['merge'] : types;
  try {
    return await visit.client.patch(address, PATCH_TYPES[type!]!, wanted, visit.writing);
  } catch (error) {
    if (others.length === 0 || !hasStatus(error, 400, 415, 422, 500)) throw error;
    if (error.status === 415) takesOnlyMerge.add(address.resource);
    return update(visit, address, wanted, others);
  }
}

export function methodFor({ wanted, live }: Write, options: WriteOptions): Method {
  if (options.apply && wanted.metadata.name) return 'apply';
  return live ? (options.force ? 'replace' : 'update') : 'create';
}

/** Gives the object as the server then has it. */
export function send(given: Visit, write: Write, options: WriteOptions): Promise<KubeObject> {
  const { resource, wanted, live } = write;
  const visit = { ...given, writing: { ...given.writing, ...FIELD_MANAGER } };
  const { client, writing } = visit;
  const address = addressOf(resource, wanted);
  const method = methodFor(write, options);
  const action = `${method === 'update' ? 'patch' : method} object`;
  if (lacksNamespace(address)) throw namespaceRequired(action, resource);
  const types = options.merge_type?.length ? options.merge_type : ['strategic-merge', 'merge'];
  const requests = {
    apply: () => apply(visit, address, write, options),
    create: () => client.create(address, wanted, writing),
    update: () => update(visit, address, guarded(wanted, write), types),
    // A custom resource cannot be replaced without its version.
    replace: () => {
      const metadata = { resourceVersion: live!.metadata.resourceVersion!, ...wanted.metadata };
      const body = resource.apiVersion.includes('.') ? { ...wanted, metadata } : wanted;
      return client.replace(address, guarded(body, write), writing);
    },
  };
  return explained(action, requests[method](), { object: wanted });
}
