import type { JsonObject } from '../../values/convert.js';
import type { Address, KubeClient } from '../client/client.js';
import { type ApiError, unless } from '../client/errors.js';
import { at, groupKind, type KubeObject, type ManagedFields, numberAt, referenceTo } from '../objects.js';
import { mergePatch, without } from '../shape.js';
import { appliedBy, childrenOf, entriesOf, unite, withoutFields } from './fields.js';
import { addressOfItem, type ApplyOptions, type Item } from './item.js';

export const DEFAULT_MANAGER = 'play';
/** Holds `replicas` from when we drop it until an autoscaler sets it. */
const HANDOVER_MANAGER = 'play-handover';
/** The tools that apply whole objects, as we do. */
const APPLIERS = ['kubectl-client-side-apply', 'kubectl', 'kubectl-last-applied', 'OpenAPI-Generator'];
const MOST_TRIES = 10;

export interface Conflict {
  readonly field: string;
  readonly holder: string;
}

export function conflictsIn(error: ApiError): Conflict[] {
  return error.causes
    .filter(({ reason }) => reason === 'FieldManagerConflict')
    .map(({ field, message }) => ({ field, holder: /"(.*?)"/.exec(message)?.[1] ?? message }));
}

function isRelease(manager: string): boolean {
  return manager.startsWith(`${DEFAULT_MANAGER}/`);
}

/** Hand edits, the tools that we replace, and our own earlier writes give way. Anyone else is a conflict. */
export function givesWay(holder: string, manager: string): boolean {
  const ours = [manager, HANDOVER_MANAGER, ...(isRelease(manager) ? [DEFAULT_MANAGER] : [])];
  return holder.startsWith('kubectl') || [...APPLIERS, 'before-first-apply', ...ours].includes(holder);
}

/** One who applies a Secret's `stringData` is recorded as holding that, though the keys are stored in `data`. */
function heldIn(live: KubeObject | undefined, { fieldsV1 }: ManagedFields): JsonObject {
  const plain = live && groupKind(live) === 'Secret' ? fieldsV1['f:stringData'] : undefined;
  return plain ? unite([without(fieldsV1, ['f:stringData']), { 'f:data': plain }]) : fieldsV1;
}

/**
 * The managers whose fields become ours at our first apply of a whole object, so that those we do not declare are
 * removed, as that tool would have removed them. A definition that leaves out a whole section, or a required field,
 * is only a change to the object, and inherits nothing.
 */
export function predecessors({ object, live, isPartial }: Item, { manager, keepOthersFields }: ApplyOptions): string[] {
  if (isPartial || keepOthersFields || appliedBy(live, manager)) return [];
  const names = [...APPLIERS, ...(isRelease(manager) ? [DEFAULT_MANAGER] : [])];
  const entries = entriesOf(live).filter((entry) => names.includes(entry.manager) && !entry.subresource);
  // A Secret's `type` is set by default, so it is no sign of what was declared.
  const sections = entries.flatMap((entry) => childrenOf(heldIn(live, entry))).filter((key) => key !== 'f:type');
  return sections.every((key) => key.slice(2) in object) ? entries.map((entry) => entry.manager) : [];
}

/** Gives all that the managers `from` hold to `to`, as one apply. No field's value changes. */
export async function moveFields(
  client: KubeClient,
  address: Address,
  from: readonly string[],
  to: string,
): Promise<void> {
  const moves = ({ manager, subresource }: ManagedFields): boolean => !subresource && [...from, to].includes(manager);
  for (let tries = 1; ; tries++) {
    const live = await client.get(address);
    const entries = live?.metadata.managedFields ?? [];
    const moved = entries.filter(moves);
    if (!live || moved.length === 0) return;
    const united = {
      ...moved[0]!,
      manager: to,
      operation: 'Apply',
      fieldsV1: unite(moved.map((entry) => heldIn(live, entry))),
    };
    const patch = client.patch(address, 'json', [
      { op: 'replace', path: '/metadata/managedFields', value: [...entries.filter((entry) => !moves(entry)), united] },
      { op: 'replace', path: '/metadata/resourceVersion', value: live.metadata.resourceVersion! },
    ]);
    if (await unless(tries < MOST_TRIES ? [409] : [], patch)) return;
  }
}

function withoutFieldsOf(object: KubeObject, managers: readonly string[]): KubeObject {
  const fields = (theirs: boolean): JsonObject =>
    unite(
      entriesOf(object).flatMap((entry) =>
        managers.includes(entry.manager) === theirs ? [heldIn(object, entry)] : [],
      ),
    );
  return withoutFields(object, fields(true), fields(false)) as KubeObject;
}

/** What a dry run's answer would be had `moveFields` come first. The server fills the defaults in again. */
export async function previewMove(
  client: KubeClient,
  item: Item,
  body: KubeObject,
  dryRun: Promise<KubeObject>,
  from: readonly string[],
): Promise<KubeObject> {
  // A field that would have left may clash with a new one, as two kinds of probe do. Then the merge is made here.
  const applied = await unless([422], dryRun);
  const moved = applied
    ? withoutFieldsOf(applied, from)
    : (mergePatch(withoutFieldsOf(item.live!, from), body) as KubeObject);
  const replacing = client.replace(addressOfItem(item), moved, { dryRun: 'All' });
  return (await unless(applied ? [403, 409, 422] : [403, 409], replacing)) ?? moved;
}

/** A count that we hold alone and no longer declare would fall back to 1. This gives what to apply so that it stays. */
export async function handOverReplicas(
  client: KubeClient,
  item: Item,
  managers: readonly string[],
  check = false,
): Promise<KubeObject> {
  const { object, live } = item;
  const replicas = numberAt(live, 'spec', 'replicas');
  if (replicas === undefined || at(object, 'spec', 'replicas') !== undefined) return object;
  const holders = entriesOf(live).filter(({ fieldsV1 }) => at(fieldsV1, 'f:spec', 'f:replicas'));
  if (holders.length === 0 || !holders.every(({ manager }) => managers.includes(manager))) return object;
  if (check) return mergePatch(object, { spec: { replicas } }) as KubeObject;
  const body = { ...referenceTo(object), spec: { replicas } };
  // A conflict means that the autoscaler has just taken it.
  await unless([409], client.patch(addressOfItem(item), 'apply', body, { fieldManager: HANDOVER_MANAGER }));
  return object;
}
