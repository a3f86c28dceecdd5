import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lacksCluster } from '../support/cluster.js';
import { LAB, lacks } from '../support/needs.js';
import { deployment, job, object, rawTasks } from './support.js';

describe.skipIf(lacksCluster() || lacks('throwaway', 'kubelet', 'containerd', 'runc', 'busybox'))(
  'on a real kubelet',
  () => {
    it('waits for rollouts and phases, and fails early with events and logs', async () => {
      const lab = [join(LAB, 'throwaway'), join(LAB, 'with-cluster'), '--node'];
      const crashing = deployment('crash', {}, { command: ['sh', '-c', 'echo no database; sleep 0.5; exit 3'] });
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
      const { results, output } = await rawTasks({ name: 'default' }, Object.values(tasks), { lab });
      const ran = Object.fromEntries(Object.keys(tasks).map((name, index) => [name, results[index]]));
      expect([ran.phases.failed, ran.fleeting.failed, ran.mended.failed], output).toEqual([false, false, false]);
      const [web, migrate, stateful, daemon] = ran.phases.objects;
      expect([web.status.readyReplicas, stateful.status.readyReplicas, daemon.status.numberReady]).toEqual([1, 1, 1]);
      expect(migrate.status.completionTime <= web.metadata.creationTimestamp).toBe(true);
      expect(ran.job.msg).toMatch(/BackoffLimitExceeded[^]*Events:[^]*table missing/);
      expect(ran.pull.msg).toMatch(/cannot pull its image[^]*Events:[^]*lab\.invalid\/absent/);
      expect(ran.crash.msg).toMatch(/crash loop.*exit code 3[^]*no database/);
    });
  },
);
