import type { KubeClient } from '../client/client.js';
import { unless } from '../client/errors.js';
import { keyOf } from '../objects.js';
import { order } from '../order.js';
import { waitUntilGone } from '../wait/wait.js';
import { addressOfItem, type ApplyOptions, type Item, settle } from './item.js';

/** Deletes the object that was read, never a newer one of its name. With no policy, a Job would leave its pods. */
export async function deleteLive(client: KubeClient, item: Item): Promise<void> {
  const preconditions = { uid: item.live!.metadata.uid! };
  await unless([409], client.delete(addressOfItem(item), { propagationPolicy: 'Background', preconditions }));
}

/** Deletes those of the items that are live, in the reverse of the order of applying. */
export async function removeItems(
  client: KubeClient,
  items: readonly Item[],
  action: 'deleted' | 'pruned',
  options: ApplyOptions,
): Promise<void> {
  const present = items.filter(({ live }) => live);
  const remove = async (item: Item): Promise<void> => {
    const isGoing = Boolean(item.live!.metadata.deletionTimestamp);
    if (!options.check && !isGoing) await deleteLive(client, item);
    options.earlier?.delete(keyOf(item.object));
    item.outcome = { action: isGoing ? 'unchanged' : action, before: item.live };
  };
  for (const wave of order(present).flat().reverse()) await settle(wave.map(remove));
  if (options.wait && !options.check) await waitUntilGone(client, present, options);
}
