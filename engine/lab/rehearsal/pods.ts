import { setTimeout as sleep } from 'node:timers/promises';
import { addressOf, connect } from '../../kube/client/client.js';
import { at, type KubeObject, objectsAt, textAt } from '../../kube/objects.js';
import type { JsonObject } from '../../values/convert.js';

const INTERVAL = 200;

function healthyStatus(pod: KubeObject): JsonObject {
  const serves = at(pod, 'spec', 'restartPolicy') === 'Always';
  const state: JsonObject = serves ? { running: {} } : { terminated: { exitCode: 0, reason: 'Completed' } };
  const lastTransitionTime = new Date().toISOString().replace(/\.\d+/, '');
  return {
    phase: serves ? 'Running' : 'Succeeded',
    conditions: ['ContainersReady', 'Ready'].map((type) => ({
      type,
      status: serves ? 'True' : 'False',
      lastTransitionTime,
    })),
    containerStatuses: objectsAt(pod, 'spec', 'containers').map((container) => {
      const [name = '', image = ''] = [textAt(container, 'name'), textAt(container, 'image')];
      return { name, image, imageID: '', ready: serves, restartCount: 0, state };
    }),
  };
}

/** The lab has no node. Until `signal`, reports each pod as ready, or a Job's as done, so that waiting for one ends. */
export async function pretendPodsRun(kubeconfig: string, signal: AbortSignal): Promise<void> {
  const client = (await connect({ kubeconfig })).until(signal);
  const advance = async (): Promise<void> => {
    const resource = await client.resource('v1', 'Pod');
    const { items } = await client.list({ resource }, { fieldSelector: 'status.phase=Pending' });
    await Promise.all(
      items.map((pod) =>
        client.patch({ ...addressOf(resource, pod), subresource: 'status' }, 'merge', { status: healthyStatus(pod) }),
      ),
    );
  };
  // A pod may be gone by the time it is patched. Any other is tried again in the next round.
  while (!signal.aborted) await Promise.allSettled([advance(), sleep(INTERVAL, undefined, { signal })]);
  client.transport.close();
}
