import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lacksCluster } from '../support/cluster.js';
import { LAB, lacks } from '../support/needs.js';
import { deployment, job, object, rawTasks, runTasks } from './support.js';

const lab = [join(LAB, 'throwaway'), join(LAB, 'with-cluster'), '--node'];

describe.concurrent.skipIf(lacksCluster() || lacks('throwaway', 'kubelet', 'containerd', 'runc', 'busybox'))(
  'on a real kubelet',
  () => {
    it('waits for rollouts and phases, and fails early with events and logs', async () => {
      const command = ['sh', '-c', 'echo no database at $URL; sleep 0.5; exit 3'];
      const crashing = deployment('crash', {}, { command, envFrom: [{ secretRef: { name: 'theirs' } }] });
      const storage = object('storage.k8s.io/v1', 'StorageClass', 'late', {
        provisioner: 'example.com/none',
        volumeBindingMode: 'WaitForFirstConsumer',
      });
      const claim = object('v1', 'PersistentVolumeClaim', 'late', {
        spec: { storageClassName: 'late', accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
      });
      const others = ['StatefulSet', 'DaemonSet'].map((kind) => ({ ...deployment(kind.toLowerCase()), kind }));
      const tasks = {
        started: { definition: crashing },
        phases: {
          definition: [deployment('web'), job('migrate', 'sleep 1', { 'play/phase': '-1' }), ...others, storage, claim],
          wait: true,
        },
        fleeting: {
          definition: job('fleeting', 'true'),
          patches: [{ kind: 'Job', merge: { spec: { ttlSecondsAfterFinished: 0 } } }],
          wait: true,
        },
        job: { definition: job('fails', 'echo table missing; exit 1'), wait: true },
        pull: { definition: deployment('pull', {}, { image: 'lab.invalid/absent:1' }), wait: true },
        crash: { definition: crashing, wait: true },
        mended: { definition: deployment('crash'), wait: true },
      };
      const withSecret = [
        'sh',
        '-c',
        'kubectl create secret generic theirs --from-literal=URL=db://hunter22 >&2 && exec "$@"',
        'sh',
      ];
      const { results, output } = await rawTasks({ name: 'default' }, Object.values(tasks), {
        lab: [...lab, ...withSecret],
      });
      const ran = Object.fromEntries(Object.keys(tasks).map((name, index) => [name, results[index]]));
      expect([ran.phases.failed, ran.fleeting.failed, ran.mended.failed], output).toEqual([false, false, false]);
      const [web, migrate, stateful, daemon] = ran.phases.objects;
      expect([web.status.readyReplicas, stateful.status.readyReplicas, daemon.status.numberReady]).toEqual([1, 1, 1]);
      expect(migrate.status.completionTime <= web.metadata.creationTimestamp).toBe(true);
      expect(ran.job.msg).toMatch(/BackoffLimitExceeded[^]*Events:[^]*table missing/);
      expect(ran.pull.msg).toMatch(/cannot pull its image[^]*Events:[^]*lab\.invalid\/absent/);
      expect(ran.crash.msg).toMatch(/crash loop.*exit code 3[^]*no database at \*{8}/);
    });

    it('follows the updates of StatefulSets and DaemonSets', async () => {
      const version = (value: string) => ({
        env: [{ name: 'VERSION', value }],
        command: ['sh', '-c', 'sleep 1; touch /tmp/up; sleep 600'],
        readinessProbe: { exec: { command: ['test', '-e', '/tmp/up'] }, periodSeconds: 1 },
      });
      const stateful = (name: string, container: object, spec: object) => ({
        ...deployment(name, { podManagementPolicy: 'Parallel', ...spec }, container),
        kind: 'StatefulSet',
      });
      const daemon = (name: string, container: object, spec = {}) => ({
        ...deployment(name, spec, container),
        kind: 'DaemonSet',
      });
      const onDelete = { updateStrategy: { type: 'OnDelete' } };
      const all = (container: object) => [
        stateful('whole', container, { minReadySeconds: 2 }),
        stateful('part', container, { replicas: 2, updateStrategy: { rollingUpdate: { partition: 1 } } }),
        stateful('manual', container, onDelete),
        daemon('agent', container),
        daemon('idle', container, onDelete),
      ];
      const pods = { k8s_info: { kind: 'Pod', namespace: 'default' } };
      const applied = (definition: object) => ({ k8s_raw: { definition, wait: true, wait_timeout: 100 } });
      const broken = { ...version('3'), image: 'lab.invalid/absent:1' };
      const tasks = [
        applied(all(version('1'))),
        applied(all(version('2'))),
        pods,
        applied(daemon('agent', broken)),
        applied(stateful('whole', broken, { minReadySeconds: 2 })),
        {
          k8s_raw: { definition: '{{ item }}', release: 'db', rollback_on_failure: true, wait_timeout: 100 },
          loop: [version('1'), broken].map((container) =>
            stateful('db', container, { podManagementPolicy: 'OrderedReady' }),
          ),
        },
      ];
      const { results, output } = await runTasks({ name: 'default' }, tasks, { lab });
      const states = results[2].resources.map(
        ({ metadata, spec, status }) =>
          `${metadata.name.replace(/-\w{5}$/, '')} ${spec.containers[0].env[0].value} ${status.containerStatuses[0].ready}`,
      );
      expect(states, output).toEqual(
        ['agent 2', 'idle 1', 'manual-0 1', 'part-0 1', 'part-1 2', 'whole-0 2'].map((state) => `${state} true`),
      );
      expect(results[1].objects[0].status.availableReplicas).toBe(1);
      expect(results[3].msg).toMatch(/DaemonSet default\/agent: failed.*cannot pull its image/);
      expect(results[4].msg).toMatch(/StatefulSet default\/whole: failed.*pod whole-0 cannot pull its image/);
      expect(results[5].results[1].msg).toContain('Rolled back to revision 1');
    });
  },
);
