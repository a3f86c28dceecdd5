import { isDeepStrictEqual } from 'node:util';
import type { JsonObject } from '../../values/convert.js';
import { messageOf, PlayError } from '../../values/errors.js';
import { inspect, needsWrite, readLive, resolveItems } from '../apply/inspect.js';
import { type ApplyOptions, faultIn, type Item, outcomesOf } from '../apply/item.js';
import { applyItems, type Report, reportOn } from '../apply/pipeline.js';
import { deleteLive, removeItems } from '../apply/remove.js';
import { writeItem } from '../apply/write.js';
import { KubeClient } from '../client/client.js';
import { type Manifest, manifestOf } from '../manifest.js';
import { MARK } from '../marks.js';
import { describeObject, keyOf, type KubeObject } from '../objects.js';
import { withMetadata } from '../shape.js';
import { waitUntilReady } from '../wait/wait.js';
import { withLock } from './lock.js';
import {
  digestOfSet,
  isMember,
  isSpared,
  liveMembers,
  membershipLabels,
  type Past,
  readPast,
  refuseOthersObjects,
} from './members.js';
import type { Content } from './revision.js';
import type { ReleaseStore } from './store.js';

export const DEFAULT_HISTORY = 10;
const MARK_FAILED_MS = 5000;

export interface ReleaseOptions extends Omit<ApplyOptions, 'manager' | 'namespace'> {
  /** Those of the kinds that hold data which may be pruned all the same. */
  readonly pruneKinds?: readonly string[];
  readonly historyLimit?: number;
  readonly rollbackOnFailure?: boolean;
  /** Takes fields from whoever holds them but, unlike `forceConflicts`, no object from another release. */
  readonly takesFields?: boolean;
  /** A name to hold the lock under, for a caller that never runs twice at once. It need not outwait its own lock. */
  readonly lockHolder?: string;
}

/** What is to become the release's next revision. */
export interface Draft {
  readonly manifests: readonly Manifest[];
  readonly source: JsonObject;
  readonly values: JsonObject;
  /** The revision that it restores. A rollback runs no hooks. */
  readonly restores?: number;
  /** A new source makes a revision even if it gives the same objects. */
  readonly tracksSource?: boolean;
}

/** All that was read and checked before the first write. */
interface Prepared {
  readonly past: Past;
  readonly objects: KubeObject[];
  readonly items: readonly Item[];
  readonly leaving: readonly Item[];
  readonly spared: readonly Item[];
  /** The latest revision is deployed, and has these very objects. */
  readonly isCurrent: boolean;
}

export function applyOptions(store: ReleaseStore, options: ReleaseOptions): ApplyOptions {
  const forceConflicts = options.forceConflicts || options.takesFields;
  return { ...options, forceConflicts, namespace: store.namespace, manager: store.manager };
}

function records(revision: Content, draft: Draft, objects: readonly KubeObject[]): boolean {
  const hasSource = !draft.tracksSource || isDeepStrictEqual(revision.source, draft.source);
  return hasSource && digestOfSet(revision.objects) === digestOfSet(objects);
}

function isHome({ object }: Item, store: ReleaseStore): boolean {
  return keyOf(object) === `Namespace//${store.namespace}`;
}

/** Leaves out the hooks that are not due, and has those that are run again. */
function withDueHooks(items: readonly Item[], event: string | undefined): Item[] {
  return items.flatMap((item) => {
    const events = item.object.metadata.annotations?.[MARK.hook]?.split(',');
    if (!events) return [item];
    return event && events.includes(event) ? [{ ...item, runsAgain: true }] : [];
  });
}

async function prepare(store: ReleaseStore, draft: Draft, options: ReleaseOptions): Promise<Prepared> {
  const { client } = store;
  const applying = applyOptions(store, options);
  const [past, resolved] = await Promise.all([readPast(store), resolveItems(client, draft.manifests, applying)]);
  const unnamed = resolved.find(({ object }) => !object.metadata.name);
  if (unnamed) throw faultIn(unnamed, 'an object of a release needs a name, not generateName.');
  options.claim?.(resolved);
  const objects = resolved.map(({ object }) => object);
  const latest = past.recent.at(-1);
  const isCurrent = latest?.status === 'deployed' && records(latest, draft, objects);
  const event = past.recent[0]?.status === 'deployed' ? 'upgrade' : 'install';
  const items = withDueHooks(resolved, isCurrent || draft.restores ? undefined : event);
  for (const item of items) item.object = withMetadata(item.object, { labels: membershipLabels(store) });
  const [members] = await Promise.all([liveMembers(store, past, objects), inspect(client, items, applying)]);
  // Two API groups may serve one object, so under its old group's name it has not left.
  const staying = new Set(items.flatMap(({ live }) => live?.metadata.uid ?? []));
  const left = members.filter(({ live }) => !staying.has(live!.metadata.uid!));
  if (!options.forceConflicts) refuseOthersObjects(items, store);
  const stays = (item: Item): boolean => isSpared(item, options.pruneKinds) || isHome(item, store);
  return { past, objects, items, isCurrent, leaving: left.filter((item) => !stays(item)), spared: left.filter(stays) };
}

/** Pruning comes after the wait: the old pods may need what is leaving until the new ones are ready. */
async function applyAndPrune(
  store: ReleaseStore,
  { items, leaving }: Prepared,
  options: ReleaseOptions,
): Promise<void> {
  const applying = applyOptions(store, options);
  await applyItems(store.client, items, applying);
  // The last phase is otherwise not waited for, and a hook counts only once it has succeeded.
  const hooks = options.check ? [] : items.filter(({ runsAgain }) => runsAgain);
  await waitUntilReady(store.client, hooks, { ...options, wait: true, waitUntil: undefined });
  // In the time that took, one may have been given to another release or marked to be kept.
  if (!options.check) await readLive(store.client, leaving);
  const going = leaving.filter((item) => isMember(item.live, store) && !isSpared(item, options.pruneKinds));
  await removeItems(store.client, going, 'pruned', applying);
}

async function deleteSpentHooks(client: KubeClient, items: readonly Item[]): Promise<void> {
  const isSpent = ({ object, runsAgain }: Item): boolean =>
    Boolean(runsAgain && object.metadata.annotations?.['helm.sh/hook-delete-policy']?.includes('hook-succeeded'));
  const spent = items.filter((item) => isSpent(item) && !isSpared(item));
  await Promise.all(spent.map((item) => deleteLive(client, { ...item, live: item.outcome!.after })));
}

/** Records the revision before any of it is applied, so that a killed run's objects can still be pruned. */
async function begin(store: ReleaseStore, draft: Draft, { past, objects, spared }: Prepared): Promise<number> {
  const latest = past.recent.at(-1);
  if (latest && latest.status !== 'deployed' && records(latest, draft, objects)) {
    await store.mark(latest.number, 'pending');
    return latest.number;
  }
  if (latest?.status === 'pending') await store.mark(latest.number, 'failed');
  const number = (latest?.number ?? 0) + 1;
  const description = draft.restores ? `rollback to ${draft.restores}` : latest ? 'upgrade' : 'install';
  const content = { source: draft.source, values: draft.values, objects, kept: spared.map(({ object }) => object) };
  await store.write(number, 'pending', description, content);
  return number;
}

async function commit(store: ReleaseStore, draft: Draft, prepared: Prepared, options: ReleaseOptions): Promise<Report> {
  const { past, items, leaving, spared, isCurrent } = prepared;
  const number = isCurrent ? past.recent.at(-1)!.number : await begin(store, draft, prepared);
  const work = async (): Promise<void> => {
    await applyAndPrune(store, prepared, { ...options, unblocks: draft.restores !== undefined });
    await deleteSpentHooks(store.client, items);
  };
  const report = { ...(await reportOn([...items, ...leaving], work())), revision: number, recorded: !isCurrent };
  if (isCurrent) return report;
  if (report.failure) {
    // The task's own signal may be what ended the work. If this fails too, the next run marks it.
    const client = new KubeClient(store.client.transport, { signal: AbortSignal.timeout(MARK_FAILED_MS) });
    await store
      .using(client)
      .mark(number, 'failed')
      .catch(() => {});
    return report;
  }
  await store.mark(number, 'deployed');
  const older = past.history.filter((summary) => summary.number !== number);
  await store.erase(older.slice(0, Math.max(0, older.length + 1 - (options.historyLimit ?? DEFAULT_HISTORY))));
  for (const { object } of spared)
    store.client.options.warn?.(
      `${describeObject(object)} has left the release '${store.name}' but is kept. See 'prune_kinds'.`,
    );
  return report;
}

export function draftOf({ objects, source, values }: Content, restores: number): Draft {
  return { manifests: objects.map(manifestOf), source, values, restores };
}

async function restoreLastGood(
  store: ReleaseStore,
  past: Past,
  failed: Report,
  options: ReleaseOptions,
): Promise<Report> {
  const [good] = past.recent;
  const { failure } = failed;
  if (!(failure instanceof PlayError) || store.client.options.signal?.aborted) return failed;
  if (good?.status !== 'deployed') {
    failure.message += '\nThere is no earlier revision to roll back to.';
    return failed;
  }
  const draft = draftOf(good, good.number);
  const plain = { ...options, claim: undefined, waitUntil: undefined };
  const restored = await prepare(store, draft, plain)
    .then((prepared) => commit(store, draft, prepared, plain))
    .catch((error: unknown): Report => ({ outcomes: [], failure: error }));
  failure.message += restored.failure
    ? `\nRolling back to revision ${good.number} failed too: ${messageOf(restored.failure)}`
    : `\nRolled back to revision ${good.number}, as revision ${restored.revision}.`;
  return { ...failed, revision: restored.revision ?? failed.revision };
}

/** Makes the draft the release's current revision. A run that would change nothing takes no lock and writes nothing. */
export async function deployRelease(store: ReleaseStore, draft: Draft, options: ReleaseOptions): Promise<Report> {
  if (draft.manifests.length === 0) {
    throw new PlayError(`The release '${store.name}' has no objects, so all that it holds would be pruned.`, {
      hint: "If that is meant, use 'state: absent'.",
    });
  }
  const applying = applyOptions(store, options);
  const first = await prepare(store, draft, options);
  const { past, items, leaving, isCurrent } = first;
  if (options.check || (isCurrent && leaving.length === 0 && !items.some((item) => needsWrite(item, applying)))) {
    const revision = (past.history.at(-1)?.number ?? 0) + (isCurrent ? 0 : 1);
    return {
      ...(await reportOn([...items, ...leaving], applyAndPrune(store, first, options))),
      revision,
      recorded: !isCurrent,
    };
  }
  // The lock and the revisions live in the namespace.
  const home = items.find((item) => isHome(item, store) && !item.live);
  if (home) await writeItem(store.client, home, applying);
  return withLock(store, options, async (locked) => {
    const isStale = JSON.stringify(await locked.history()) !== JSON.stringify(past.history);
    const prepared = isStale ? await prepare(locked, draft, options) : first;
    const report = await commit(locked, draft, prepared, options);
    const mayRestore = report.failure && report.recorded && options.rollbackOnFailure;
    return mayRestore ? restoreLastGood(locked, prepared.past, report, options) : report;
  });
}

/** Deletes what the release holds, bar what is spared, and then its history. */
export async function removeRelease(store: ReleaseStore, options: ReleaseOptions): Promise<Report> {
  const remove = async (held: ReleaseStore): Promise<Report> => {
    const past = await readPast(held);
    const members = await liveMembers(held, past);
    const going = members.filter((item) => !isSpared(item, options.pruneKinds));
    options.claim?.(going);
    const applying = applyOptions(held, options);
    await removeItems(
      held.client,
      going.filter((item) => !isHome(item, held)),
      'deleted',
      applying,
    );
    if (!options.check) await held.eraseAll(past.history);
    // The lock goes with its namespace, so the end of that is not waited for.
    await removeItems(
      held.client,
      going.filter((item) => isHome(item, held)),
      'deleted',
      { ...applying, wait: false },
    );
    for (const item of members)
      if (!item.outcome) held.client.options.warn?.(`${describeObject(item.object)} is kept. See 'prune_kinds'.`);
    return { outcomes: outcomesOf(going), recorded: past.history.length > 0 };
  };
  const needsLock = !options.check && (await store.history()).length > 0;
  return needsLock ? withLock(store, options, remove) : remove(store);
}
