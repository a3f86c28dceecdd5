import type { JsonObject } from '../../values/convert.js';
import { Secrets } from '../../values/secrets.js';
import { configUsedBy } from '../apply/restart.js';
import { type KubeClient, pathOf } from '../client/client.js';
import { at, groupKind, type KubeObject, numberAt, objectsAt, textAt } from '../objects.js';
import { secretValues } from '../secrets.js';
import { isObserved, readinessOf, reasonIn, updatesItself } from './readiness.js';

const POD_OWNERS = ['Deployment.apps', 'StatefulSet.apps', 'DaemonSet.apps', 'ReplicaSet.apps', 'Job.batch'];
const CANNOT_START = ['ImagePullBackOff', 'ErrImagePull', 'InvalidImageName', 'ErrImageNeverPull'];
/** One crash may be a start before the database was up. */
const RESTARTS_IN_A_LOOP = 2;
const LOG_LINES = 20;
const MOST_EVENTS = 8;

export function ownsPods(object: KubeObject): boolean {
  return POD_OWNERS.includes(groupKind(object));
}

export function ownerOf(object: KubeObject): string {
  return (
    textAt(
      objectsAt(object, 'metadata', 'ownerReferences').find(({ controller }) => controller),
      'uid',
    ) ?? ''
  );
}

/** The pods of a workload's latest spec. The old ones may be crashing: that is often why there is a new spec. */
export function currentPods(workload: KubeObject, ownedBy: (owner: KubeObject) => KubeObject[]): KubeObject[] {
  if (groupKind(workload) === 'Pod') return [workload];
  if (!ownsPods(workload) || !isObserved(workload)) return [];
  const owned = ownedBy(workload).filter(({ metadata }) => !metadata.deletionTimestamp);
  const labelled = (label: string, value: string | undefined): KubeObject[] =>
    owned.filter(({ metadata }) => metadata.labels?.[label] === value);
  const revision = ({ metadata }: KubeObject): string | undefined =>
    metadata.annotations?.['deployment.kubernetes.io/revision'];
  switch (workload.kind) {
    case 'Deployment':
      return owned.filter((set) => revision(set) === revision(workload)).flatMap(ownedBy);
    case 'StatefulSet':
      return owned.filter((pod) => isOfRevision(pod, workload, 'updateRevision'));
    case 'DaemonSet':
      return labelled(
        'pod-template-generation',
        workload.metadata.annotations?.['deprecated.daemonset.template.generation'],
      );
    default:
      return owned;
  }
}

/** A StatefulSet that goes in order never replaces an outdated pod that is not ready: it waits for it for ever. */
export function blockingPod(workload: KubeObject, owned: readonly KubeObject[]): KubeObject | undefined {
  const isInOrder = textAt(workload, 'spec', 'podManagementPolicy') === 'OrderedReady';
  if (groupKind(workload) !== 'StatefulSet.apps' || !isInOrder || !isObserved(workload) || !updatesItself(workload))
    return undefined;
  const partition = numberAt(workload, 'spec', 'updateStrategy', 'rollingUpdate', 'partition') ?? 0;
  return owned.find(
    (pod) =>
      !pod.metadata.deletionTimestamp &&
      !isOfRevision(pod, workload, 'updateRevision') &&
      Number(pod.metadata.name.split('-').at(-1)) >= partition &&
      readinessOf(pod).state !== 'ready',
  );
}

export function isOfRevision(pod: KubeObject, set: KubeObject, which: 'currentRevision' | 'updateRevision'): boolean {
  return pod.metadata.labels?.['controller-revision-hash'] === textAt(set, 'status', which);
}

function containersOf(pod: KubeObject): JsonObject[] {
  return [...objectsAt(pod, 'status', 'initContainerStatuses'), ...objectsAt(pod, 'status', 'containerStatuses')];
}

function exitCodeOf(container: JsonObject): number | undefined {
  return (
    numberAt(container, 'state', 'terminated', 'exitCode') ?? numberAt(container, 'lastState', 'terminated', 'exitCode')
  );
}

/** Why waiting longer will not help this pod. A Job counts its own failures, so `mayCrash` leaves those to it. */
export function podFault(pod: KubeObject, mayCrash: boolean): string | undefined {
  for (const container of containersOf(pod)) {
    const subject = `container ${textAt(container, 'name')} of pod ${pod.metadata.name}`;
    const stuck = at(container, 'state', 'waiting') as JsonObject | undefined;
    const reason = textAt(stuck, 'reason') ?? '';
    if (CANNOT_START.includes(reason)) return `${subject} cannot pull its image (${reasonIn(stuck)})`;
    const isDown = reason === 'CrashLoopBackOff' || numberAt(container, 'state', 'terminated', 'exitCode');
    if (!mayCrash && isDown && (numberAt(container, 'restartCount') ?? 0) >= RESTARTS_IN_A_LOOP) {
      return `${subject} is in a crash loop (CrashLoopBackOff, exit code ${exitCodeOf(container)})`;
    }
  }
  return undefined;
}

/** What holds a pod up, though it may pass. */
export function podDelay(pod: KubeObject): string | undefined {
  const unscheduled = objectsAt(pod, 'status', 'conditions').find(
    (c) => c['type'] === 'PodScheduled' && c['status'] === 'False',
  );
  const stuck = containersOf(pod).map((container) => at(container, 'state', 'waiting') as JsonObject | undefined);
  return reasonIn(unscheduled ?? stuck.find(Boolean)) || undefined;
}

async function eventLines(client: KubeClient, object: KubeObject): Promise<string[]> {
  const address = { resource: await client.resource('v1', 'Event'), namespace: object.metadata.namespace ?? 'default' };
  const { items } = await client.list(address, { fieldSelector: `involvedObject.uid=${object.metadata.uid}` });
  return items.slice(-MOST_EVENTS).map((event) => `  ${object.kind} ${object.metadata.name}: ${reasonIn(event)}`);
}

async function logLines(client: KubeClient, pod: KubeObject, container: JsonObject): Promise<string[]> {
  const { name, namespace } = pod.metadata;
  const path = pathOf({ resource: await client.resource('v1', 'Pod'), namespace, name, subresource: 'log' });
  const query = { container: textAt(container, 'name'), tailLines: LOG_LINES, limitBytes: 16_384 };
  const { text } = await client.send({ path, query, accept: '*/*' });
  const lines = text.trimEnd().split('\n');
  return text.trim() ? [`Log of ${name}/${query.container}:`, ...lines.map((line) => `  ${line}`)] : [];
}

/** A program that fails often prints its settings, so the Secrets that its pod uses are masked, whoever made them. */
async function secretsOf(client: KubeClient, pod: KubeObject | undefined): Promise<Secrets> {
  const secrets = new Secrets();
  const names = configUsedBy(pod?.['spec']).flatMap(({ kind, name }) => (kind === 'Secret' ? [name] : []));
  const read = async (name: string): Promise<void> => {
    const address = { resource: await client.resource('v1', 'Secret'), namespace: pod!.metadata.namespace, name };
    for (const value of secretValues(await client.get(address))) secrets.add(value);
  };
  await Promise.allSettled([...new Set(names)].map(read));
  return secrets;
}

/** The events and the ends of the logs that explain a failure, as far as the user may read them. */
export async function evidence(client: KubeClient, object: KubeObject, pod: KubeObject | undefined): Promise<string[]> {
  const gather = async (parts: Promise<string[]>[]): Promise<string[]> =>
    (await Promise.allSettled(parts)).flatMap((part) => (part.status === 'fulfilled' ? part.value : []));
  const subjects = new Set(pod ? [object, pod] : [object]);
  const unready = pod ? containersOf(pod).filter(({ ready }) => !ready) : [];
  const [secrets, events, logs] = await Promise.all([
    secretsOf(client, pod),
    gather([...subjects].map((subject) => eventLines(client, subject))),
    gather(unready.map((container) => logLines(client, pod!, container))),
  ]);
  return [...(events.length > 0 ? ['Events:', ...events] : []), ...logs].map((line) => secrets.mask(line));
}
