import { isDeepStrictEqual } from 'node:util';
import { toValue } from '../values/convert.js';
import { dumpYaml } from '../values/yaml-dump.js';
import { describeObject, type KubeObject } from './objects.js';
import { concealed } from './secrets.js';
import { without } from './shape.js';

export type Action = 'created' | 'configured' | 'recreated' | 'unchanged' | 'deleted' | 'pruned';

/** What happened to one object or, in a check, what would. */
export interface Outcome {
  readonly action: Action;
  readonly before?: KubeObject;
  /** Kept up to date by a wait. */
  after?: KubeObject;
}

const BOOKKEEPING = ['managedFields', 'resourceVersion', 'generation', 'uid', 'creationTimestamp'];

/** An object without what changes though nobody changed it. */
export function essence(object: KubeObject): KubeObject {
  return { ...without(object, ['status']), metadata: without(object.metadata, BOOKKEEPING) };
}

export function outcomeOf(before: KubeObject | undefined, after: KubeObject): Outcome {
  if (!before) return { action: 'created', after };
  return { action: isDeepStrictEqual(essence(before), essence(after)) ? 'unchanged' : 'configured', before, after };
}

export function isChange({ action }: Outcome): boolean {
  return action !== 'unchanged';
}

export function describeOutcome({ action, before, after }: Outcome): string {
  return `${describeObject((after ?? before)!)} ${action}`;
}

export interface ObjectDiff {
  readonly before: string;
  readonly after: string;
  readonly before_header: string;
  readonly after_header: string;
}

/** Both sides as YAML, with no Secret's values. */
export function diffOf({ before, after }: Outcome): ObjectDiff {
  const text = (object: KubeObject | undefined, other: KubeObject | undefined, label: string): string =>
    object ? dumpYaml(toValue(essence(concealed(object, other, label))), { width: -1 }) : '';
  const name = describeObject((after ?? before)!);
  return {
    before: text(before, after, 'old'),
    after: text(after, before, 'new'),
    before_header: name,
    after_header: name,
  };
}
