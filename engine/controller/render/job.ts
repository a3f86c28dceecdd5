// What passes between the controller and a rendering process. All of it is JSON.
import type { FieldPath, KubeObject } from '../../kube/objects.js';
import type { SandboxLimits } from '../../kube/sources/sandbox.js';
import type { JsonObject } from '../../values/convert.js';
import type { TemplateSpec } from '../resources.js';

/** The values of one Vars. */
export interface Layer {
  readonly values: JsonObject;
  readonly secret?: Record<string, string>;
}

/** A field of the object at an index. */
export interface Field {
  readonly index: number;
  readonly path?: FieldPath;
  readonly part?: 'key';
}

export interface Job {
  readonly release: { name: string; namespace: string };
  readonly spec: TemplateSpec;
  readonly layers: readonly Layer[];
  readonly limits: SandboxLimits;
  /** Those whose places in the template are wanted. */
  readonly fields?: readonly Field[];
}

export interface Expansion {
  readonly objects: KubeObject[];
  /** Without those from Secrets. */
  readonly values: JsonObject;
  /** The words of the objects that may have come from a Secret. */
  readonly secretWords: string[];
  /** `file:line:column` of each of the job's `fields`. */
  readonly places: string[];
}

export interface Answer {
  /** Text says what is wrong with the template. */
  readonly outcome: Expansion | string;
  /** The process has grown large or old, and should make way for a new one. */
  readonly isSpent: boolean;
}

/** The limit on a Template's objects, and on the Template with its values. */
export const MOST_BYTES = 4 * 2 ** 20;

/** A process takes no more jobs once it has used this much processor time. */
export const LIFETIME_CPU_SECONDS = 20;

export function secretsIn({ layers }: Pick<Job, 'layers'>): string[] {
  return layers.flatMap(({ secret = {} }) => Object.values(secret));
}
