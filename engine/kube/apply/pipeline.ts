import type { KubeClient } from '../client/client.js';
import type { Manifest } from '../manifest.js';
import { CRD, groupKind, keyOf } from '../objects.js';
import { order } from '../order.js';
import type { Outcome } from '../outcome.js';
import { waitUntilReady } from '../wait/wait.js';
import { checkItems, isPlainCreation, readItems, readLive, resolveItems } from './inspect.js';
import { type ApplyOptions, type Item, outcomesOf, settle } from './item.js';
import { removeItems } from './remove.js';
import { stampRestarts } from './restart.js';
import { writeItem } from './write.js';

export interface Report {
  /** In the order in which the objects were written down, then those pruned. */
  readonly outcomes: readonly Outcome[];
  /** The release's current revision. */
  readonly revision?: number;
  /** A release's record changed, even if no object did. */
  readonly recorded?: boolean;
  /** What stopped it after the first write. `outcomes` says how far it got. */
  readonly failure?: unknown;
}

function rememberFor({ earlier, check }: ApplyOptions, wave: readonly Item[]): void {
  for (const { object, outcome } of wave) {
    const isNews = check ? outcome?.action !== 'unchanged' : groupKind(object) === CRD;
    if (isNews && object.metadata.name) earlier?.set(keyOf(object), object);
  }
}

/** Writes inspected items in order, each wave at once, and waits between phases and, if asked, at the end. */
export async function applyItems(client: KubeClient, items: readonly Item[], given: ApplyOptions): Promise<void> {
  const options = { ...given, earlier: given.earlier ?? new Map() };
  const phases = order(items);
  for (const phase of phases) {
    for (const wave of phase) {
      stampRestarts(items);
      await settle(wave.filter(({ outcome }) => !outcome).map((item) => writeItem(client, item, options)));
      rememberFor(options, wave);
    }
    // The next task may need a CRD at once, so it is waited for even in the last phase.
    const awaited = phase.flat().filter(({ object }) => phase !== phases.at(-1) || groupKind(object) === CRD);
    if (!options.check) await waitUntilReady(client, awaited, { ...options, wait: true, waitUntil: undefined });
  }
  if (!options.check && (options.wait || options.waitUntil)) await waitUntilReady(client, items, options);
}

/** Does the work that writes, and reports it whether or not it fails. */
export async function reportOn(items: readonly Item[], work: Promise<void>): Promise<Report> {
  return work.then(
    () => ({ outcomes: outcomesOf(items) }),
    (failure: unknown) => ({ outcomes: outcomesOf(items), failure }),
  );
}

/** Validates all of the objects, then applies them. It rejects only before the first write. */
export async function applySet(
  client: KubeClient,
  manifests: readonly Manifest[],
  options: ApplyOptions,
): Promise<Report> {
  const items = await resolveItems(client, manifests, options);
  options.claim?.(items);
  await readItems(client, items);
  const checksLater = await isPlainCreation(items, options);
  if (!checksLater) await checkItems(client, items, options);
  const report = await reportOn(items, applyItems(client, items, options));
  if (checksLater && report.outcomes.length === 0) await checkItems(client, items, options);
  return report;
}

export async function deleteSet(
  client: KubeClient,
  manifests: readonly Manifest[],
  options: ApplyOptions,
): Promise<Report> {
  const items = await resolveItems(client, manifests, { ...options, dropUnknown: true });
  options.claim?.(items);
  await readLive(client, items);
  return reportOn(items, removeItems(client, items, 'deleted', options));
}
