import type { PlayError } from '../../values/errors.js';
import type { ApiError } from '../client/errors.js';
import { MARK } from '../marks.js';
import { CRD, type FieldPath, groupKind, type KubeObject } from '../objects.js';
import { scrub } from '../secrets.js';
import { faultIn, type Item } from './item.js';
import type { Conflict } from './ownership.js';

/** Deleting one of these deletes data with it. */
export const PRECIOUS_KINDS = [
  'Namespace',
  'CustomResourceDefinition',
  'PersistentVolumeClaim',
  'PersistentVolume',
] as const;

export function isPrecious(object: KubeObject): boolean {
  return ([...PRECIOUS_KINDS, CRD] as string[]).includes(groupKind(object));
}

/** The server has no common reason for this, only these wordings. */
const IMMUTABLE =
  /is immutable|may not change once set|cannot change roleRef|updates to statefulset spec|pod updates may not change|updates to \S+ are forbidden|may not be changed/;

export function isImmutable(error: ApiError): boolean {
  return error.status === 422 && IMMUTABLE.test(error.message);
}

function parseField(field: string): FieldPath {
  return (field.match(/[^.[\]]+/g) ?? []).map((step) => (/^\d+$/.test(step) ? Number(step) : step));
}

export function conflictFault(item: Item, conflicts: readonly Conflict[]): PlayError {
  const held = conflicts.map(({ field, holder }) => `${field.slice(1)} is held by '${holder}'`);
  const { field, holder } = conflicts[0]!;
  let hint = "Leave the field out, or set 'force_conflicts: true' to take it.";
  if (field === '.spec.replicas') hint = `If an autoscaler sets the count, do not declare it. ${hint}`;
  if (holder === 'helm') hint = "To take over a Helm release, run 'play release adopt NAME'.";
  return faultIn(item, `conflict: ${held.join('; ')}.`, hint, parseField(field));
}

/** The server's refusal of an object, at the field that it names. */
export function refusalFault(item: Item, error: ApiError): PlayError {
  const cause = error.causes.find(({ message }) => IMMUTABLE.test(message)) ?? error.causes[0];
  const path = cause && parseField(cause.field);
  if (!isImmutable(error)) return faultIn(item, scrub(error.message, item.object), error.hint, path);
  const hint = isPrecious(item.object)
    ? 'Creating it again would lose data, so play never does. Put the field back, or delete the object yourself.'
    : `To delete the object and create it again, set 'recreate: true' or annotate it with ${MARK.recreate}: "true".`;
  return faultIn(
    item,
    `${cause?.field ?? 'a field'} is immutable: it cannot be changed on the live object.`,
    hint,
    path,
  );
}
