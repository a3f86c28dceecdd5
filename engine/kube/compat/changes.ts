import { isDeepStrictEqual } from 'node:util';
import type { Json, JsonObject } from '../../values/convert.js';
import { at, isObject, type KubeObject } from '../objects.js';
import { concealed } from '../secrets.js';
import { without } from '../shape.js';

/** Empty when nothing differs. */
export type Difference = { before?: JsonObject; after?: JsonObject };

function withoutPath(value: Json, [step, ...rest]: readonly string[]): Json | undefined {
  if (step === undefined) return undefined;
  const child = at(value, step);
  if (child === undefined) return value;
  const kept = withoutPath(child, rest);
  if (Array.isArray(value)) {
    const entries = value.toSpliced(Number(step), 1, ...(kept === undefined ? [] : [kept]));
    return entries.length > 0 ? entries : undefined;
  }
  const fields = kept === undefined ? without(value as JsonObject, [step]) : { ...(value as JsonObject), [step]: kept };
  return Object.keys(fields).length > 0 ? fields : undefined;
}

/** Drops fields such as `spec.containers[0].env` or `metadata.annotations[a.b/c]`, and what that leaves empty. */
export function hideFields(object: JsonObject, fields: readonly string[] = []): JsonObject {
  return fields.reduce((rest, field) => {
    const path = [...field.matchAll(/\[([^\]]*)\]|[^.[]+/g)].map(([step, bracketed]) => bracketed ?? step);
    return path.length === 0 ? rest : ((withoutPath(rest, path) ?? {}) as JsonObject);
  }, object);
}

/** What `object` has that `other` lacks or has otherwise. */
function differing(object: JsonObject, other: JsonObject): JsonObject {
  const entries = Object.entries(object).flatMap(([key, value]): [string, Json][] => {
    const counterpart = at(other, key);
    if (isDeepStrictEqual(value, counterpart)) return [];
    return [[key, isObject(value) && isObject(counterpart) ? differing(value, counterpart) : value]];
  });
  return Object.fromEntries(entries);
}

/** As in kubernetes.core, the status counts and the counters that any write may move do not. */
export function hasChanged(before: KubeObject, after: KubeObject): boolean {
  const [old, current] = [before, after].map((object) =>
    hideFields(object, ['metadata.resourceVersion', 'metadata.generation']),
  );
  return !isDeepStrictEqual(old, current);
}

/** Only the fields that differ, with no Secret's values. */
export function differenceOf(before: KubeObject, after: KubeObject, hidden?: readonly string[]): Difference {
  if (!hasChanged(before, after)) return {};
  const [old, current] = [concealed(before, after, 'old'), concealed(after, before, 'new')];
  return { before: hideFields(differing(old, current), hidden), after: hideFields(differing(current, old), hidden) };
}
