import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { dump } from 'js-yaml';
import { LAB, ORACLE } from '../support/needs.js';
import { controllerRow } from './controller.js';
import {
  ansible,
  type Contender,
  expectSame,
  mustRun,
  play,
  recapOf,
  report,
  reportLead,
  usageOf,
  scratchFile,
  time,
  type Timing,
} from './measure.js';

const DELAYED_PORT = 16443;

function objectsOf(index: number) {
  const [metadata, labels] = [{ name: `app-${index}` }, { app: `app-${index}` }];
  const template = {
    metadata: { labels },
    spec: { containers: [{ name: 'app', image: 'busybox', ports: [{ containerPort: 80 }] }] },
  };
  return [
    { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { index: `${index}` } },
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector: labels, ports: [{ port: 80 }] } },
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: { replicas: 0, selector: { matchLabels: labels }, template },
    },
  ];
}

function playbookOf(name: string, tasks: object[]) {
  const vars = { ansible_python_interpreter: join(ORACLE, 'bin/python') };
  return scratchFile(name, JSON.stringify([{ hosts: 'localhost', gather_facts: false, vars, tasks }]));
}

async function inNamespace(namespace: string, contender: Contender) {
  await mustRun(['kubectl', 'create', 'namespace', namespace]);
  const first = await time(contender, 1);
  // The controllers are still busy with what was just made.
  await sleep(3000);
  const again = await time(contender, contender.name === 'play' ? 5 : 1);
  const { stdout } = await mustRun([
    'kubectl',
    '-n',
    namespace,
    'get',
    'configmaps,services,deployments',
    '-o',
    'name',
  ]);
  return { first: { ...first, output: stdout }, again };
}

const madeBy = ({ output }: Timing) => output;

/** Gives `work` a file of 300 objects, and the way to the cluster over a 20 ms round trip. */
async function withDistantObjects(work: (src: string, env: { KUBECONFIG: string }) => Promise<void>) {
  const direct = readFileSync(process.env.KUBECONFIG!, 'utf8');
  const port = /server: .*:(\d+)/.exec(direct)![1]!;
  const proxy = spawn(process.execPath, [join(LAB, 'delay-proxy.mjs'), `${DELAYED_PORT}`, port, '20']);
  const env = { KUBECONFIG: scratchFile('kubeconfig', direct.replace(`:${port}`, `:${DELAYED_PORT}`)) };
  const objects = Array.from({ length: 100 }, (_, index) => objectsOf(index)).flat();
  const src = scratchFile('objects.yml', objects.map((object) => dump(object, { noRefs: true })).join('---\n'));
  await work(src, env).finally(() => proxy.kill());
}

export const clusterRows: Record<string, () => Promise<void>> = {
  controller: controllerRow,

  objects: () =>
    withDistantObjects(async (src, env) => {
      const own = await inNamespace('by-play', {
        ...play('run', playbookOf('apply.yml', [{ k8s_raw: { src, namespace: 'by-play' } }])),
        env,
      });
      const peer = await inNamespace('by-kubectl', {
        name: 'kubectl',
        argv: ['kubectl', '-n', 'by-kubectl', 'apply', '--server-side', '-f', src],
        env,
      });
      expectSame('the objects they made', [own.first, peer.first], madeBy);
      reportLead('300 objects at 20 ms, first apply', own.first, [peer.first], 3);
      reportLead('300 objects at 20 ms, nothing to change', own.again, [peer.again], 8);
    }),

  core: () =>
    withDistantObjects(async (src, env) => {
      const playbook = (namespace: string) => playbookOf(`${namespace}.yml`, [{ k8s: { src, namespace } }]);
      const own = await inNamespace('own-k8s', { ...play('run', playbook('own-k8s')), env });
      const peer = await inNamespace('peer-k8s', { ...ansible('ansible-playbook', playbook('peer-k8s')), env });
      expectSame('the objects they made', [own.first, peer.first], madeBy);
      expectSame('their recaps', [own.again, peer.again], recapOf);
      reportLead('one k8s task of 300 objects at 20 ms, first apply', own.first, [peer.first], 1.5);
      reportLead('one k8s task of 300 objects at 20 ms, nothing to change', own.again, [peer.again], 8);
    }),

  async many() {
    const timings = [];
    for (const count of [300, 3000]) {
      const namespace = `many-${count}`;
      const maps = Array.from({ length: count }, (_, index) => JSON.stringify(objectsOf(index)[0]));
      const playbook = playbookOf('many.yml', [
        { k8s_raw: { src: scratchFile('many.yaml', maps.join('\n---\n')), namespace } },
      ]);
      await mustRun(['kubectl', 'create', 'namespace', namespace]);
      timings.push(await usageOf('run', playbook), await usageOf('run', playbook));
    }
    const [few, , first, again] = timings;
    const figures = `first apply ${first.seconds.toFixed(2)} s in ${first.megabytes.toFixed(0)} MB (${(first.seconds / few.seconds).toFixed(1)}x the time of 300), unchanged ${again.seconds.toFixed(2)} s`;
    report('3,000 ConfigMaps', figures, 'linear', first.seconds < 12 * few.seconds);
  },

  async tasks() {
    const objects = Array.from({ length: 10 }, (_, index) => objectsOf(index)).flat();
    const tasks = (module: string, namespace: string) =>
      playbookOf(
        `${namespace}.yml`,
        objects.map((definition) => ({ [module]: { definition, namespace } })),
      );
    const own = await inNamespace('raw', play('run', tasks('k8s_raw', 'raw')));
    const peer = await inNamespace('core', ansible('ansible-playbook', tasks('kubernetes.core.k8s', 'core')));
    expectSame('the objects they made', [own.first, peer.first], madeBy);
    expectSame('their recaps', [own.first, peer.first], recapOf);
    reportLead('30 tasks of one object, first apply', own.first, [peer.first], 30);
    reportLead('30 tasks of one object, nothing to change', own.again, [peer.again], 30);
  },
};
