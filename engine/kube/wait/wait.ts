import { addressOfItem, type ApplyOptions, faultIn, type Item } from '../apply/item.js';
import type { KubeClient } from '../client/client.js';
import { unless } from '../client/errors.js';
import { at, describeObject, groupKind, type KubeObject, textAt } from '../objects.js';
import { blockingPod, currentPods, evidence, isOfRevision, podDelay, podFault } from './pods.js';
import { failed, READY, type Readiness, readinessOf, waiting } from './readiness.js';
import { Steadiness } from './steadiness.js';
import { LiveView } from './view.js';

type WaitOptions = Pick<ApplyOptions, 'wait' | 'waitUntil' | 'timeout' | 'progress' | 'unblocks'>;
type Verdict = Readiness & { readonly pod?: KubeObject };
type Unready = Exclude<Verdict, { state: 'ready' }> & { readonly item: Item };

const MOST_NAMED = 10;

async function unready(items: readonly Item[], judge: (item: Item) => Verdict | Promise<Verdict>): Promise<Unready[]> {
  const left: Unready[] = [];
  for (const item of items) {
    const verdict = await judge(item);
    if (verdict.state !== 'ready') left.push({ ...verdict, item });
  }
  return left;
}

function summary(left: readonly Unready[], most: number): string {
  const named = left.slice(0, most).map(({ item, why }) => `${describeObject(item.object)} (${why})`);
  return named.join(', ') + (left.length > most ? ` and ${left.length - most} more` : '');
}

async function giveUp(client: KubeClient, { item, pod }: Unready, text: string, hint?: string): Promise<never> {
  const lines = await evidence(client, item.outcome?.after ?? item.live ?? item.object, pod);
  throw faultIn(item, [text, ...lines].join('\n'), hint);
}

/** Judges the items again at each change, until all are ready, one has failed, or the time is up. */
async function watchUntil(
  client: KubeClient,
  items: readonly Item[],
  { timeout, progress }: WaitOptions,
  judge: (item: Item, view: LiveView) => Verdict | Promise<Verdict>,
  withPods = false,
): Promise<void> {
  const view = new LiveView(client);
  const deadline = Date.now() + timeout * 1000;
  try {
    let left = await unready(items, (item) => judge(item, view));
    const watched = left.map(({ item }) => item);
    view.watch(watched);
    if (withPods) view.watchPods(watched);
    for (let said = '', hasTime = true; left.length > 0;) {
      // An object that had failed before the wait began is judged again once its pods are known.
      const failure = said ? left.find(({ state }) => state === 'failed') : undefined;
      if (failure) await giveUp(client, await withEvidence(failure, view, judge), `failed: ${failure.why}`);
      if (!hasTime) {
        const others = left.length > 1 ? ` Also waiting for ${summary(left.slice(1), MOST_NAMED)}.` : '';
        await giveUp(
          client,
          left[0]!,
          `timed out after ${timeout} s: ${left[0]!.why}.${others}`,
          "Raise 'wait_timeout' if it only needs longer.",
        );
      }
      const text = `waiting for ${summary(left, 2)}`;
      if (text !== said) progress?.((said = text));
      hasTime = await view.changes(deadline);
      left = await unready(
        left.map(({ item }) => item),
        (item) => judge(item, view),
      );
    }
  } finally {
    view.close();
  }
}

const POD_LISTING_MS = 1000;

/** A failed Job's pods may be listed a moment after the Job itself. */
async function withEvidence(
  failure: Unready,
  view: LiveView,
  judge: (item: Item, view: LiveView) => Verdict | Promise<Verdict>,
): Promise<Unready> {
  let { pod } = failure;
  const deadline = Date.now() + POD_LISTING_MS;
  while (!pod && failure.item.object.kind === 'Job' && (await view.changes(deadline)))
    ({ pod } = await judge(failure.item, view));
  return { ...failure, pod };
}

function judgeWorkload(object: KubeObject, view: LiveView): Verdict {
  const readiness = readinessOf(object);
  if (readiness.state === 'ready') return READY;
  const pods = currentPods(object, (owner) => view.ownedBy(owner));
  for (const pod of pods) {
    const fault = podFault(pod, object.kind === 'Job');
    if (fault) return { ...failed(fault), pod };
  }
  const blocking = blockingPod(object, view.ownedBy(object));
  if (blocking) {
    const why = `${readiness.why}; the outdated pod ${blocking.metadata.name} must become ready, or be deleted, first`;
    return { ...waiting(why), pod: blocking };
  }
  const pod = pods.findLast((candidate) => readinessOf(candidate).state !== 'ready');
  const delay = pod && podDelay(pod);
  return { state: readiness.state, why: delay ? `${readiness.why}; ${delay}` : readiness.why, pod };
}

/** Only a pod of an update that never finished is deleted, never one of the revision that last ran. */
async function unblock(client: KubeClient, workload: KubeObject, view: LiveView): Promise<void> {
  const pod = blockingPod(workload, view.ownedBy(workload));
  if (!pod || isOfRevision(pod, workload, 'currentRevision')) return;
  const address = addressOfItem({ resource: await client.resource('v1', 'Pod'), object: pod });
  await unless([403, 409], client.delete(address, { preconditions: { uid: pod.metadata.uid! } }));
}

/** Such a claim is bound only once a pod uses it, and that pod is waited for in its own right. */
async function bindsLater(client: KubeClient, object: KubeObject): Promise<boolean> {
  const name = groupKind(object) === 'PersistentVolumeClaim' && textAt(object, 'spec', 'storageClassName');
  if (!name) return false;
  const resource = await client.resource('storage.k8s.io/v1', 'StorageClass');
  return at(await unless([403], client.get({ resource, name })), 'volumeBindingMode') === 'WaitForFirstConsumer';
}

/** Waits for written items, and keeps each one's `outcome.after` up to date. */
export async function waitUntilReady(client: KubeClient, items: readonly Item[], options: WaitOptions): Promise<void> {
  // A generated name is known only now.
  const written = items.map((item) => ({ ...item, object: item.outcome!.after! }));
  const exempt = await Promise.all(written.map(({ object }) => bindsLater(client, object)));
  const judged = written.filter((_, index) => options.wait && !exempt[index]);
  const steadiness = new Map<Item, Steadiness>(judged.map((item) => [item, new Steadiness()]));
  const judge = async (item: Item, view: LiveView): Promise<Verdict> => {
    const latest = view.completedJob(item) ?? view.latest(item);
    if (latest === null) return failed('it was deleted while play waited for it');
    const object = (item.outcome!.after = latest ?? item.outcome!.after!);
    if (options.unblocks) await unblock(client, object, view);
    const verdict = steadiness.has(item) ? judgeWorkload(object, view) : READY;
    const unproven = steadiness.get(item)?.remaining(object, verdict.state === 'ready');
    if (unproven) {
      view.lookAgainIn(unproven);
      return waiting('just started, and has no readiness probe');
    }
    const awaited = verdict.state === 'ready' ? await options.waitUntil?.(object) : undefined;
    return awaited ? waiting(awaited) : verdict;
  };
  await watchUntil(client, written, options, judge, options.wait);
}

/** Waits until the objects that were read as `live` no longer exist. */
export async function waitUntilGone(client: KubeClient, items: readonly Item[], options: WaitOptions): Promise<void> {
  await watchUntil(client, items, options, (item, view) => {
    const latest = view.latest(item);
    if (latest === null || (latest && latest.metadata.uid !== item.live?.metadata.uid)) return READY;
    const finalizers = (at(latest, 'metadata', 'finalizers') ?? []) as string[];
    return waiting(`still being deleted${finalizers.length > 0 ? `, held by ${finalizers.join(', ')}` : ''}`);
  });
}
