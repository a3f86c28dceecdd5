import type { Resource } from '../kube/client/discovery.js';
import { isObject, type KubeObject } from '../kube/objects.js';
import type { JsonObject } from '../values/convert.js';

/** `.internal` is reserved for private use, so no other project's group can be this one. */
export const GROUP = 'play.internal';
export const API_VERSION = 'v1alpha1';

const apiVersion = `${GROUP}/${API_VERSION}`;
export const TEMPLATES: Resource = { apiVersion, kind: 'Template', plural: 'templates', namespaced: true };
export const VARS: Resource = { apiVersion, kind: 'Vars', plural: 'vars', namespaced: true };

/** The controller's name in Events and managed fields, and that of what installs it. */
export const CONTROLLER = 'play-controller';
export const FINALIZER = `${GROUP}/release`;
/** `REVISION/GENERATION`: that generation of the Template restores that revision. */
export const RESTORES = `${GROUP}/restores`;

export type TemplateSpec = {
  template?: string;
  script?: string;
  vars?: string[];
  schema?: JsonObject;
  serviceAccountName: string;
  suspend?: boolean;
};

export type Condition = {
  type: 'Ready' | 'Stalled';
  status: 'True' | 'False' | 'Unknown';
  reason: string;
  message: string;
  lastTransitionTime: string;
};

type TemplateStatus = { observedGeneration: number; revision?: number; conditions?: Condition[] };

export type Template = KubeObject & {
  metadata: { namespace: string; generation: number; finalizers?: string[] };
  spec: TemplateSpec;
  status?: TemplateStatus;
};

export type VarsSpec = { values?: JsonObject; secretRef?: { name: string } };

/** What a revision keeps as its `source`, under `controller`: all that a rollback puts back. */
export type Recorded = { template: TemplateSpec; vars: Record<string, VarsSpec> };

export function sourceOf(recorded: Recorded): JsonObject {
  return { controller: recorded };
}

/** `undefined` for a revision that a playbook made. */
export function recordedIn({ controller }: JsonObject): Recorded | undefined {
  return isObject(controller) ? (controller as Recorded) : undefined;
}

export function hasFinalizer(object: KubeObject): boolean {
  return (object as Template).metadata.finalizers?.includes(FINALIZER) ?? false;
}
