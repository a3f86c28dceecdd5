import { STATUS_CODES } from 'node:http';
import type { Address, KubeClient } from '../../../engine/kube/client/client.js';
import { type Resource, unknownKind } from '../../../engine/kube/client/discovery.js';
import { ApiError } from '../../../engine/kube/client/errors.js';
import type { Query } from '../../../engine/kube/client/transport.js';
import type { Difference } from '../../../engine/kube/compat/changes.js';
import { findKind } from '../../../engine/kube/compat/kinds.js';
import type { KubeObject } from '../../../engine/kube/objects.js';
import { scrub } from '../../../engine/kube/secrets.js';
import { type Diff, type Host, type Plan, type Result, type Task, TaskFailure } from '../../../engine/module/index.js';
import { clusterClient, type ConnectionArgs } from '../parts/connection.js';
import { judged } from './failure.js';

/** One task's work on a cluster. */
export interface Visit {
  readonly client: KubeClient;
  readonly host: Host;
  readonly task: Task;
  /** The query for every write: a dry run in a check. */
  readonly writing: Query;
  /** Under `--diff`, shows a difference and gives it back for the result. */
  show(difference: Difference): Difference | undefined;
}

export interface Selectors {
  readonly label_selectors?: readonly string[];
  readonly field_selectors?: readonly string[];
}

/** Only the server knows what a write changes, so the same work runs in a check, as a dry run. */
export async function planVisit(
  args: ConnectionArgs,
  host: Host,
  task: Task,
  work: (visit: Visit) => Promise<Result>,
): Promise<Plan> {
  const diff: Diff[] = [];
  const show = (difference: Difference): Difference | undefined => {
    if (difference.before) diff.push(difference);
    return task.diff ? difference : undefined;
  };
  const writing = task.check ? { dryRun: 'All' } : {};
  const apply = (): Promise<Result> =>
    judged(task, async () => work({ client: await clusterClient(args, host, task), host, task, writing, show }));
  return task.check ? { result: await apply(), diff } : { apply, diff };
}

export async function requireKind(client: KubeClient, apiVersion: string, kind: string): Promise<Resource> {
  const found = await findKind(client, apiVersion, kind);
  if (found) return found;
  const { message, hint } = unknownKind(await client.catalog(), apiVersion, kind);
  const msg = `Failed to find exact match for ${apiVersion}.${kind} by [kind, name, singularName, shortNames]`;
  throw new TaskFailure(msg, {}, { hint: hint ?? message });
}

interface Explaining {
  /** What the request was about, so that a Secret's values are kept out of the message. */
  readonly object?: KubeObject;
  readonly withStatus?: boolean;
}

/** Words the server's refusal as kubernetes.core does, with the status and reason that playbooks search it for. */
export async function explained<T>(
  action: string,
  request: Promise<T>,
  { object, withStatus }: Explaining = {},
): Promise<T> {
  try {
    return await request;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const { status, reason, hint } = error;
    const message = object ? scrub(error.message, object) : error.message;
    const answer = `${message} (${[status, reason].filter(Boolean).join(' ')})`;
    throw new TaskFailure(
      `Failed to ${action}: ${answer}`,
      { reason: STATUS_CODES[status], ...(withStatus && { status, error: status }) },
      { hint },
    );
  }
}

export function selectorQuery({ label_selectors: labels, field_selectors: fields }: Selectors): Query {
  return { labelSelector: labels?.join(',') || undefined, fieldSelector: fields?.join(',') || undefined };
}

export function lacksNamespace({ resource, namespace }: Address): boolean {
  return resource.namespaced && !namespace;
}

/** The named object, or else all that the query selects. A name with no namespace is looked for in all of them. */
export async function findObjects(client: KubeClient, address: Address, query: Query = {}): Promise<KubeObject[]> {
  const { name, ...collection } = address;
  if (name && !lacksNamespace(address)) {
    const found = await client.get(address);
    return found ? [found] : [];
  }
  return (await client.list(collection, name ? { fieldSelector: `metadata.name=${name}` } : query)).items;
}

export async function requireObject(client: KubeClient, address: Address): Promise<KubeObject> {
  const { resource, name, namespace } = address;
  const action = 'retrieve requested object';
  if (lacksNamespace(address)) throw namespaceRequired(action, resource);
  const found = await explained(action, client.get(address));
  if (found) return found;
  const place = resource.namespaced ? ` in ${namespace}` : '';
  throw new TaskFailure(`Failed to ${action}: ${resource.plural} "${name}" not found${place} (404 NotFound)`);
}

export function namespaceRequired(action: string, { apiVersion, kind }: Resource): TaskFailure {
  return new TaskFailure(`Failed to ${action}: Namespace is required for ${apiVersion}.${kind}`);
}

/** One object's result stands alone; several are listed. */
export function combined(results: readonly Result[]): Result {
  return results.length === 1 ? results[0]! : { changed: results.some(({ changed }) => changed), result: { results } };
}
