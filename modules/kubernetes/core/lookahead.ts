import { isDeepStrictEqual } from 'node:util';
import { readLive } from '../../../engine/kube/apply/inspect.js';
import type { Item } from '../../../engine/kube/apply/item.js';
import { addressOf } from '../../../engine/kube/client/client.js';
import { kindInCatalog } from '../../../engine/kube/compat/kinds.js';
import { isSelected } from '../../../engine/kube/compat/selectors.js';
import { manifestOf } from '../../../engine/kube/manifest.js';
import type { KubeObject } from '../../../engine/kube/objects.js';
import { PlayError, type Result } from '../../../engine/module/index.js';
import { lacksNamespace, type Visit } from './cluster.js';
import type { Glimpse, StateOptions } from './states.js';
import { send } from './writes.js';

const FEWEST_OBJECTS = 3;
const WIDEST = 64;

/** Whatever fails ahead of its turn is tried again in its turn, and reported then. */
function ifPossible<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => (error instanceof PlayError ? undefined : Promise.reject(error as Error)));
}

/** An item for each object that can be read now, with its live self. */
async function readAll(
  { client }: Visit,
  objects: readonly KubeObject[],
  options: StateOptions,
): Promise<(Item | undefined)[]> {
  const catalog = await client.catalog();
  const items = objects.map((object): Item | undefined => {
    const resource = kindInCatalog(catalog, object.apiVersion, object.kind);
    const isReadable = resource && object.metadata.name && !lacksNamespace(addressOf(resource, object));
    if (!isReadable || !isSelected(object, options.label_selectors ?? [])) return undefined;
    return { ...manifestOf({ ...object, apiVersion: resource.apiVersion, kind: resource.kind }), resource };
  });
  await readLive(
    client,
    items.filter((item) => item !== undefined),
  );
  return items;
}

/**
 * Saves a task of many objects its round trips, while its writes stay one at a time and in order. All are read at once.
 * Those that come next are tried as dry runs, and one that would stay as it is needs no write. A change discards these
 * rehearsals, and their window opens again while nothing changes.
 */
export class Lookahead {
  private readonly rehearsals = new Map<number, Promise<KubeObject | undefined>>();
  private width = WIDEST;
  private hasChanged = false;

  private constructor(
    private readonly visit: Visit,
    private readonly items: readonly (Item | undefined)[],
    private readonly options: StateOptions,
  ) {}

  static async over(visit: Visit, objects: readonly KubeObject[], options: StateOptions): Promise<Lookahead> {
    const items = objects.length < FEWEST_OBJECTS ? [] : await ifPossible(readAll(visit, objects, options));
    return new Lookahead(visit, items ?? [], options);
  }

  /** What is known of the object whose turn it is. */
  async glimpse(index: number): Promise<Glimpse | undefined> {
    for (let next = index + 1; next <= index + this.width; next++) {
      if (this.rehearsals.has(next)) continue;
      const rehearsal = this.rehearse(this.items[next]);
      // A discarded one is never awaited.
      rehearsal.catch(() => {});
      this.rehearsals.set(next, rehearsal);
    }
    const [item, rehearsed] = [this.items[index], await this.rehearsals.get(index)];
    this.rehearsals.delete(index);
    return item && { live: item.live, isCurrent: !this.hasChanged, rehearsed };
  }

  /** Takes note of what became of that object. */
  learn({ changed, error, duration }: Result): void {
    const isQuiet = this.visit.task.check || !(changed || error || duration);
    this.width = isQuiet ? Math.min(WIDEST, this.width * 2 + 1) : 0;
    this.hasChanged ||= !isQuiet;
    if (!isQuiet) this.rehearsals.clear();
  }

  /** The server's answer to a dry run, if that can stand for the write. */
  private async rehearse(item: Item | undefined): Promise<KubeObject | undefined> {
    const { visit, options } = this;
    const isWanted = item?.live ? options.state !== 'absent' : visit.task.check && options.state === 'present';
    if (!item || !isWanted) return undefined;
    const write = { resource: item.resource, wanted: item.object, live: item.live, isGuarded: true };
    const answer = await ifPossible(send({ ...visit, writing: { dryRun: 'All' } }, write, options));
    return visit.task.check || isDeepStrictEqual(answer, item.live) ? answer : undefined;
  }
}
