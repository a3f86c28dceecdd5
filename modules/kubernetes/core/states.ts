import { type Address, addressOf } from '../../../engine/kube/client/client.js';
import type { Resource } from '../../../engine/kube/client/discovery.js';
import { differenceOf, hasChanged, hideFields } from '../../../engine/kube/compat/changes.js';
import { isSelected } from '../../../engine/kube/compat/selectors.js';
import type { KubeObject } from '../../../engine/kube/objects.js';
import { type JsonObject, type Result, TaskFailure, toJs, toValue } from '../../../engine/module/index.js';
import { registerSecrets } from '../parts/secrets.js';
import {
  explained,
  findObjects,
  lacksNamespace,
  namespaceRequired,
  requireKind,
  selectorQuery,
  type Visit,
} from './cluster.js';
import { isReady, type WaitArgs, type Waited, waitUntilGone, waitUntilReady } from './waiting.js';
import { methodFor, send, type Write, type WriteOptions } from './writes.js';

export interface StateOptions extends WriteOptions, WaitArgs {
  readonly state: 'present' | 'absent' | 'patched';
  readonly label_selectors?: readonly string[];
  readonly hidden_fields?: readonly string[];
  readonly delete_options?: {
    readonly [option: string]: string | number | undefined | Record<string, string | undefined>;
  };
}

/** What was learnt of an object ahead of its turn. */
export interface Glimpse {
  readonly live: KubeObject | undefined;
  /** The task has changed nothing since `live` was read. */
  readonly isCurrent: boolean;
  /** What a write would answer, where none is needed. */
  readonly rehearsed: KubeObject | undefined;
}

const RETRIEVE = 'retrieve requested object';

function timedOut({ kind, metadata }: KubeObject, result: Result): TaskFailure {
  return new TaskFailure(`"${kind}" "${metadata.name ?? ''}": Timed out waiting on resource`, result);
}

async function findLive({ client }: Visit, address: Address): Promise<KubeObject | undefined> {
  return address.name && !lacksNamespace(address) ? explained(RETRIEVE, client.get(address)) : undefined;
}

/** The object before and after its write. Under `patched`, there is no write of one that is absent. */
async function writeObject(
  visit: Visit,
  target: Omit<Write, 'live'>,
  options: StateOptions,
  glimpse: Glimpse | undefined,
): Promise<[live: KubeObject | undefined, written: KubeObject | undefined]> {
  const read = (): Promise<KubeObject | undefined> => findLive(visit, addressOf(target.resource, target.wanted));
  const over = async (live: KubeObject | undefined, isGuarded = false): ReturnType<typeof writeObject> => [
    live,
    live || options.state !== 'patched' ? await send(visit, { ...target, live, isGuarded }, options) : undefined,
  ];
  if (glimpse?.rehearsed) return [glimpse.live, glimpse.rehearsed];
  // Only a create fails if the object has appeared meanwhile.
  const creates = options.state === 'present' && !(options.apply && options.server_side_apply);
  const isGlimpsed = glimpse !== undefined && Boolean(glimpse.live || glimpse.isCurrent || creates);
  const seen = isGlimpsed ? glimpse.live : await read();
  if (seen && !isGlimpsed) return over(seen);
  try {
    return await over(seen, isGlimpsed);
  } catch (error) {
    // The glimpse may be out of date, or another host of the play may have just made the object.
    if (!(error instanceof TaskFailure)) throw error;
    const live = await read();
    if (live?.metadata.resourceVersion === seen?.metadata.resourceVersion) throw error;
    return over(live);
  }
}

async function ensurePresent(
  visit: Visit,
  resource: Resource,
  wanted: KubeObject,
  options: StateOptions,
  glimpse?: Glimpse,
): Promise<Result> {
  const { task } = visit;
  const { name, namespace } = wanted.metadata;
  const label = `kind=${wanted.kind},name=${name}`;
  if (!isSelected(wanted, options.label_selectors ?? [])) {
    return {
      changed: false,
      result: {},
      msg: `resource '${label},namespace=${namespace ?? 'None'}' filtered by label_selectors.`,
    };
  }
  const [live, written] = await writeObject(visit, { resource, wanted }, options, glimpse);
  if (!written) {
    task.warn(
      `resource '${label}' was not found but will not be created as 'state' parameter has been set to 'patched'`,
    );
    return { changed: false, result: {} };
  }
  const isSettled = glimpse?.rehearsed && isReady(written, options.wait_condition);
  const wait = (): Promise<Waited> | Waited =>
    isSettled
      ? { isMet: true, objects: [], duration: 0 }
      : waitUntilReady(visit, [addressOf(resource, written)], options);
  const waited = options.wait && !task.check ? await wait() : undefined;
  const after = waited?.objects[0] ?? written;
  registerSecrets(task.templates, [live, after]);
  const result = {
    changed: !live || hasChanged(live, after),
    method: methodFor({ resource, wanted, live }, options),
    result: hideFields(after, options.hidden_fields),
    diff: live && task.diff ? visit.show(differenceOf(live, after, options.hidden_fields)) : undefined,
    duration: waited?.duration,
  };
  if (waited?.isMet === false) throw timedOut(after, result);
  return result;
}

async function remove(
  visit: Visit,
  resource: Resource,
  object: KubeObject,
  options: StateOptions,
): Promise<JsonObject> {
  const body = toJs(toValue({ ...options.delete_options, dryRun: visit.task.check ? ['All'] : undefined }));
  const address = { ...addressOf(resource, object), name: object.metadata.name };
  const answer = await explained('delete object', visit.client.delete(address, body as JsonObject));
  return hideFields(answer ?? {}, options.hidden_fields);
}

/** With no name, the selectors choose; with neither, nothing is deleted. */
async function ensureAbsent(
  visit: Visit,
  resource: Resource,
  wanted: KubeObject,
  options: StateOptions,
  glimpse?: Glimpse,
): Promise<Result> {
  const { client, task } = visit;
  const { name } = wanted.metadata;
  const address = addressOf(resource, wanted);
  const query = name ? {} : selectorQuery(options);
  const isAimed = name ? !lacksNamespace(address) : query['labelSelector'] !== undefined;
  const isGone = glimpse?.isCurrent && !glimpse.live;
  const doomed = isAimed && !isGone ? await explained(RETRIEVE, findObjects(client, address, query)) : [];
  if (doomed.length === 0) return { changed: false, method: 'delete', result: {} };
  if (lacksNamespace(address)) throw namespaceRequired('delete object', resource);
  registerSecrets(task.templates, doomed);
  const answers = await Promise.all(doomed.map((object) => remove(visit, resource, object, options)));
  const waited =
    options.wait && !task.check ? await waitUntilGone(visit, [address, query], options, doomed) : undefined;
  const result = { changed: true, method: 'delete', result: name ? answers[0] : answers, duration: waited?.duration };
  if (waited?.isMet === false) throw timedOut(wanted, result);
  return result;
}

/** Brings one object to the wanted state, as the `k8s` module does. */
export async function ensureState(
  visit: Visit,
  object: KubeObject,
  options: StateOptions,
  glimpse?: Glimpse,
): Promise<Result> {
  const resource = await requireKind(visit.client, object.apiVersion, object.kind);
  const wanted = { ...object, apiVersion: resource.apiVersion, kind: resource.kind };
  registerSecrets(visit.task.templates, [wanted]);
  return (options.state === 'absent' ? ensureAbsent : ensurePresent)(visit, resource, wanted, options, glimpse);
}
