import { PlayError } from '../values/errors.js';
import type { Manifest } from './manifest.js';
import { MARK } from './marks.js';
import { at, CRD, describeObject, groupBy, groupKind, type KubeObject } from './objects.js';

const FOUNDATIONS = ['Namespace', CRD];
/** What a pod or a binding needs at the moment it is created. */
const SETTINGS = `ConfigMap Secret ServiceAccount Service Role ClusterRole PriorityClass RuntimeClass StorageClass
  IngressClass LimitRange ResourceQuota NetworkPolicy PersistentVolume`.split(/\s+/);
/** These would intercept the rest before their own servers are up. */
const INTERCEPTORS = /^(APIService|(Mutating|Validating)(WebhookConfiguration|AdmissionPolicyBinding))$/;

function isFoundation(object: KubeObject): boolean {
  return FOUNDATIONS.includes(groupKind(object));
}

function rankOf(object: KubeObject): number {
  if (isFoundation(object)) return 0;
  // A token Secret is deleted at once if its service account is not there yet.
  if (SETTINGS.includes(object.kind) && object['type'] !== 'kubernetes.io/service-account-token') return 1;
  return INTERCEPTORS.test(object.kind) ? 3 : 2;
}

export function phaseOf({ object, locate }: Manifest): number {
  if (isFoundation(object)) return -Infinity;
  const path = ['metadata', 'annotations', MARK.phase];
  const written = at(object, ...path) ?? '0';
  if (typeof written === 'string' && /^[-+]?\d{1,9}$/.test(written)) return Number(written);
  throw new PlayError(`${describeObject(object)}: ${MARK.phase} must be a whole number in quotes, such as "-1".`, {
    position: locate(path),
  });
}

function sortedGroups<T>(items: readonly T[], by: (item: T) => number): T[][] {
  return groupBy(items, (item) => String(by(item))).sort((a, b) => by(a[0]!) - by(b[0]!));
}

/**
 * Phases, each a list of waves. The objects of a wave go at once; a phase is ready before the next one starts.
 * Namespaces and CRDs are a phase before all others.
 */
export function order<T extends Manifest>(manifests: readonly T[]): T[][][] {
  return sortedGroups(manifests, phaseOf).map((phase) => sortedGroups(phase, ({ object }) => rankOf(object)));
}
