import { PlayError } from '../../values/errors.js';
import { type Address, addressOf } from '../client/client.js';
import type { Resource } from '../client/discovery.js';
import type { Manifest } from '../manifest.js';
import { describeObject, type FieldPath, type KubeObject } from '../objects.js';
import type { Outcome } from '../outcome.js';

/** One object on its way through the pipeline. */
export interface Item extends Manifest {
  /** As it will be sent, with its namespace. */
  object: KubeObject;
  readonly resource: Resource;
  /** Its kind's CRD, if that is being applied too. */
  readonly crd?: KubeObject;
  /** The cluster does not serve its kind yet. */
  readonly isNewKind?: boolean;
  live?: KubeObject;
  /** It lacks required fields, so it is a change to the live object and not the whole of it. */
  isPartial?: boolean;
  /** It is deleted and created again whatever its state, as a hook is. */
  runsAgain?: boolean;
  outcome?: Outcome;
}

export interface ApplyOptions {
  /** For namespaced objects that name none. */
  readonly namespace: string;
  readonly manager: string;
  /** Change nothing: ask the server what it would do. */
  readonly check?: boolean;
  readonly forceConflicts?: boolean;
  readonly recreate?: boolean;
  /** Leave objects that exist as they are. */
  readonly createOnly?: boolean;
  /** Never remove what the tools that we replace had applied and we do not declare. */
  readonly keepOthersFields?: boolean;
  /** Leave the schemas' patterns to the server: in JavaScript a stranger's pattern can take for ever. */
  readonly skipsPatterns?: boolean;
  readonly wait?: boolean;
  /** In a rollback: a wait deletes the broken pod that a failed update left in a StatefulSet's way. */
  readonly unblocks?: boolean;
  /** A further condition for each object. It gives what is still awaited, or nothing once it holds. */
  readonly waitUntil?: (object: KubeObject) => Promise<string | undefined>;
  /** Seconds for each wait. */
  readonly timeout: number;
  /** By `keyOf`: the CRDs that earlier tasks applied, and the objects that they would have created but for a check. */
  readonly earlier?: Map<string, KubeObject>;
  readonly progress?: (text: string) => void;
  /** Sees the objects once their namespaces are known, before anything is written, and may refuse them. */
  readonly claim?: (items: readonly Item[]) => void;
}

export function addressOfItem({ resource, object }: Pick<Item, 'resource' | 'object'>): Address & { name: string } {
  return { ...addressOf(resource, object), name: object.metadata.name };
}

export function outcomesOf(items: readonly Item[]): Outcome[] {
  return items.flatMap(({ outcome }) => outcome ?? []);
}

export function faultIn(item: Manifest, text: string, hint?: string, path?: FieldPath): PlayError {
  return new PlayError(`${describeObject(item.object)}: ${text}`, { position: item.locate(path), hint });
}

/** Lets all of the work end before failing, so that nothing is still being written once the failure is reported. */
export async function settle(work: readonly Promise<unknown>[]): Promise<void> {
  const failures = (await Promise.allSettled(work)).filter((result) => result.status === 'rejected');
  const first: unknown = failures[0]?.reason;
  if (first instanceof PlayError && failures.length > 1) first.message += ` (${failures.length - 1} more failed too.)`;
  if (failures.length > 0) throw first;
}
