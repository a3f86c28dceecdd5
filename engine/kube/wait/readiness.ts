import type { JsonObject } from '../../values/convert.js';
import { at, CRD, groupKind, type KubeObject, numberAt, objectsAt, textAt } from '../objects.js';

export type Readiness = { readonly state: 'ready' } | { readonly state: 'waiting' | 'failed'; readonly why: string };

export const READY: Readiness = { state: 'ready' };

export function waiting(why: string): Readiness {
  return { state: 'waiting', why };
}

export function failed(why: string): Readiness {
  return { state: 'failed', why };
}

/** A condition that was set for an earlier generation says nothing of this one. */
function condition(object: KubeObject, type: string, status?: string): JsonObject | undefined {
  const found = objectsAt(object, 'status', 'conditions').find((entry) => entry['type'] === type);
  const isStale = (numberAt(found, 'observedGeneration') ?? Infinity) < (object.metadata.generation ?? 0);
  return status === undefined || (found?.['status'] === status && !isStale) ? found : undefined;
}

export function reasonIn(entry: JsonObject | undefined): string {
  return [textAt(entry, 'reason'), textAt(entry, 'message')].filter(Boolean).join(': ');
}

function count(object: KubeObject, field: string): number {
  return numberAt(object, 'status', field) ?? 0;
}

function shortOf(object: KubeObject, wanted: number, fields: Record<string, string>): Readiness | undefined {
  const short = Object.entries(fields).find(([field]) => count(object, field) < wanted);
  return short && waiting(`${count(object, short[0])} of ${wanted} pods ${short[1]}`);
}

function replicas(object: KubeObject): number {
  return numberAt(object, 'spec', 'replicas') ?? 1;
}

function surplus(object: KubeObject): Readiness | undefined {
  const extra = count(object, 'replicas') - replicas(object);
  return extra > 0 ? waiting(`${extra} old pods still running`) : undefined;
}

function deployment(object: KubeObject): Readiness {
  const fields = { updatedReplicas: 'updated', readyReplicas: 'ready', availableReplicas: 'available' };
  const short = shortOf(object, replicas(object), fields);
  const progress = condition(object, 'Progressing');
  // The condition outlasts, for a moment, a change of count that cures it.
  if (short && progress?.['reason'] === 'ProgressDeadlineExceeded') return failed(reasonIn(progress));
  const blocked = condition(object, 'ReplicaFailure', 'True');
  if (blocked) return waiting(reasonIn(blocked));
  return short ?? surplus(object) ?? READY;
}

export function updatesItself(object: KubeObject): boolean {
  return textAt(object, 'spec', 'updateStrategy', 'type') !== 'OnDelete';
}

function statefulSet(object: KubeObject): Readiness {
  const partition = numberAt(object, 'spec', 'updateStrategy', 'rollingUpdate', 'partition') ?? 0;
  const toUpdate = updatesItself(object) ? replicas(object) - partition : 0;
  return (
    shortOf(object, toUpdate, { updatedReplicas: 'updated' }) ??
    shortOf(object, replicas(object), { readyReplicas: 'ready' }) ??
    shortOf(object, at(object, 'spec', 'minReadySeconds') ? replicas(object) : 0, { availableReplicas: 'available' }) ??
    surplus(object) ??
    READY
  );
}

function daemonSet(object: KubeObject): Readiness {
  const updated: Record<string, string> = updatesItself(object) ? { updatedNumberScheduled: 'updated' } : {};
  const fields = {
    currentNumberScheduled: 'scheduled',
    ...updated,
    numberReady: 'ready',
    numberAvailable: 'available',
  };
  return shortOf(object, count(object, 'desiredNumberScheduled'), fields) ?? READY;
}

function job(object: KubeObject): Readiness {
  const failure = condition(object, 'Failed', 'True');
  if (failure) return failed(reasonIn(failure));
  return condition(object, 'Complete', 'True') || at(object, 'spec', 'suspend') ? READY : waiting('not complete');
}

function pod(object: KubeObject): Readiness {
  const phase = textAt(object, 'status', 'phase') ?? 'Pending';
  if (phase === 'Failed') return failed(reasonIn(object['status'] as JsonObject) || 'it ended with an error');
  return phase === 'Succeeded' || condition(object, 'Ready', 'True') ? READY : waiting(`${phase}, not ready`);
}

function service(object: KubeObject): Readiness {
  const lacksAddress = objectsAt(object, 'status', 'loadBalancer', 'ingress').length === 0;
  return textAt(object, 'spec', 'type') === 'LoadBalancer' && lacksAddress ? waiting('no outside address') : READY;
}

function definition(object: KubeObject): Readiness {
  const refused = condition(object, 'NamesAccepted', 'False');
  if (refused) return failed(reasonIn(refused));
  return condition(object, 'Established', 'True') ? READY : waiting('not established');
}

/** The conventions that controllers of custom resources follow. */
function byConditions(object: KubeObject): Readiness {
  const [stalled, busy] = [condition(object, 'Stalled', 'True'), condition(object, 'Reconciling', 'True')];
  if (stalled) return failed(reasonIn(stalled) || 'stalled');
  if (busy) return waiting(reasonIn(busy) || 'reconciling');
  const type = object.kind === 'APIService' ? 'Available' : 'Ready';
  const ready = condition(object, type);
  return !ready || condition(object, type, 'True') ? READY : waiting(reasonIn(ready) || 'not ready');
}

const RULES = new Map<string, (object: KubeObject) => Readiness>([
  ['Deployment.apps', deployment],
  ['StatefulSet.apps', statefulSet],
  ['DaemonSet.apps', daemonSet],
  ['ReplicaSet.apps', (object) => shortOf(object, replicas(object), { availableReplicas: 'available' }) ?? READY],
  ['Job.batch', job],
  ['Pod', pod],
  ['Service', service],
  ['PersistentVolumeClaim', (object) => (textAt(object, 'status', 'phase') === 'Bound' ? READY : waiting('not bound'))],
  [CRD, definition],
]);

/** Whether the object's controller has seen its latest spec. The workloads' controllers always say. */
export function isObserved(object: KubeObject): boolean {
  const unsaid = object.apiVersion === 'apps/v1' ? 0 : Infinity;
  return (numberAt(object, 'status', 'observedGeneration') ?? unsaid) >= (object.metadata.generation ?? 0);
}

export function readinessOf(object: KubeObject): Readiness {
  if (object.metadata.deletionTimestamp) return waiting('being deleted');
  if (!isObserved(object)) return waiting('not yet seen by its controller');
  return (RULES.get(groupKind(object)) ?? byConditions)(object);
}
