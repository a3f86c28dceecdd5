import type { KubeClient } from '../../../engine/kube/client/client.js';
import { podSelector } from '../../../engine/kube/compat/selectors.js';
import { describeObject, type KubeObject } from '../../../engine/kube/objects.js';
import { PODS } from '../../../engine/kube/streams/socket.js';
import { TaskFailure } from '../../../engine/module/index.js';
import { explained, findObjects } from './cluster.js';

export async function selectedPods(
  client: KubeClient,
  namespace: string,
  labelSelector: string,
): Promise<KubeObject[]> {
  const pods = await explained('list pods', findObjects(client, { resource: PODS, namespace }, { labelSelector }));
  if (pods.length > 0) return pods;
  throw new TaskFailure(`No pods in namespace ${namespace} matched selector ${labelSelector}`);
}

/** A pod itself, or those that a workload or a Service selects. */
export async function podsOf(client: KubeClient, object: KubeObject): Promise<KubeObject[]> {
  if (object.kind === 'Pod') return [object];
  const selector = podSelector(object);
  if (!selector) throw new TaskFailure(`${describeObject(object)} has no selector, so it has no pods.`);
  return selectedPods(client, object.metadata.namespace!, selector);
}
