import { describe, expect, it, vi } from 'vitest';
import { readinessOf } from '../../engine/kube/wait/readiness.js';
import { lacksCluster, newNamespace } from '../support/cluster.js';
import { deployment, object, raw, rawTasks, refusal } from './support.js';

describe.skipIf(lacksCluster()).concurrent('a wait', () => {
  it('fails at the progress deadline, and passes once the count is one that can be met', async () => {
    const task = (replicas: number) => ({
      definition: deployment('stuck', { replicas, progressDeadlineSeconds: 1 }),
      wait: true,
    });
    const { results } = await rawTasks(await newNamespace(), [task(1), task(0)]);
    expect(results[0].msg).toContain('failed: ProgressDeadlineExceeded');
    expect(results[1]).toMatchObject({ failed: false, changed: true });
  });

  it('lasts until a load balancer has an address, and returns that address', async () => {
    const ns = await newNamespace();
    const service = (name: string) =>
      object('v1', 'Service', name, { spec: { type: 'LoadBalancer', ports: [{ port: 80 }] } });
    const waiting = raw(ns, { definition: service('door'), wait: true });
    const output = await refusal(ns, { definition: service('shut'), wait: true, wait_timeout: 1 });
    expect(output).toContain('timed out after 1 s: no outside address');
    const status = { loadBalancer: { ingress: [{ hostname: 'door.example' }] } };
    const patch = ['patch', 'service/door', '--subresource=status', '-p', JSON.stringify({ status })];
    await vi.waitFor(() => ns.kubectl(patch), 20_000);
    expect((await waiting).result.status).toMatchObject(status);
  });

  it('passes over a claim that binds only for its first pod, but not over another', async () => {
    const ns = await newNamespace();
    const storage = { provisioner: 'example.com/none', volumeBindingMode: 'WaitForFirstConsumer' };
    const claim = (name: string, storageClassName: string) =>
      object('v1', 'PersistentVolumeClaim', name, {
        spec: { storageClassName, accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } },
      });
    const { results } = await rawTasks(ns, [
      { definition: [object('storage.k8s.io/v1', 'StorageClass', ns.name, storage), claim('a', ns.name)], wait: true },
      { definition: claim('b', 'none'), wait: true, wait_timeout: 1 },
    ]);
    expect([results[0].failed, results[1].msg]).toEqual([false, expect.stringContaining('not bound')]);
  });
});

const partitioned = { replicas: 3, updateStrategy: { rollingUpdate: { partition: 2 } } };
const onDelete = { replicas: 3, updateStrategy: { type: 'OnDelete' } };
const daemons = { desiredNumberScheduled: 2, currentNumberScheduled: 2, numberReady: 2, numberAvailable: 2 };

it.each([
  ['StatefulSet', partitioned, { replicas: 3, readyReplicas: 3, updatedReplicas: 1 }, 'ready'],
  ['StatefulSet', partitioned, { replicas: 3, readyReplicas: 3 }, 'waiting'],
  ['StatefulSet', onDelete, { replicas: 3, readyReplicas: 3 }, 'ready'],
  ['DaemonSet', {}, { ...daemons, updatedNumberScheduled: 1 }, 'waiting'],
  ['DaemonSet', {}, { ...daemons, updatedNumberScheduled: 2 }, 'ready'],
  ['DaemonSet', {}, { ...daemons, updatedNumberScheduled: 2, observedGeneration: 1 }, 'waiting'],
  [
    'Deployment',
    { replicas: 1 },
    { replicas: 2, updatedReplicas: 1, readyReplicas: 2, availableReplicas: 2 },
    'waiting',
  ],
])('judges a %s with %j and %j', (kind, spec, status, state) => {
  const live = object('apps/v1', kind, 'w', { spec, status: { observedGeneration: 2, ...status } }, { generation: 2 });
  expect(readinessOf(live).state).toBe(state);
});

it.each([
  [{ type: 'Stalled', status: 'True' }, 'failed'],
  [{ type: 'Reconciling', status: 'True' }, 'waiting'],
  [{ type: 'Ready', status: 'False' }, 'waiting'],
  [{ type: 'Ready', status: 'True', observedGeneration: 1 }, 'waiting'],
  [{ type: 'Ready', status: 'True', observedGeneration: 2 }, 'ready'],
])('judges a custom resource with %j', (condition, state) => {
  const live = object('example.com/v1', 'Widget', 'w', { status: { conditions: [condition] } }, { generation: 2 });
  expect(readinessOf(live).state).toBe(state);
});
