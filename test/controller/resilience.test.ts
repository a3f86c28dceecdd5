import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { configMap, deployment, release } from '../kube/support.js';
import { clusterAt, lacksCluster } from '../support/cluster.js';
import { LAB } from '../support/needs.js';
import { play } from '../support/play.js';
import {
  adminOf,
  childrenOf,
  configMapText,
  ENDLESS,
  install,
  newTenant,
  requestsSoFar,
  type Space,
  startController,
  template,
  until,
  vars,
} from './support.js';

// These stop the API server and count its requests, so they have a cluster to themselves. They run in order.
describe.skipIf(lacksCluster())('two controllers, allowed one namespace', () => {
  const cleanUp: (() => unknown)[] = [];
  let lab: number, admin: Space, space: Space, home: Space, withoutCrds: string;
  let first: ReturnType<typeof startController>, second: typeof first, start: () => typeof first;

  beforeAll(async () => {
    const holder = spawn(join(LAB, 'with-cluster'), ['sh', '-c', 'echo "$CLUSTER_DIR"; cat']);
    cleanUp.push(() => holder.stdin.end());
    lab = holder.pid!;
    const cluster = clusterAt(String((await once(holder.stdout, 'data'))[0]).trim());
    admin = await adminOf(cluster);
    space = await newTenant(admin);
    withoutCrds = (await play(['controller', 'run'], { env: cluster.env })).stderr;
    const scope = ['--watch-namespaces', space.name];
    const installed = await install(admin, cluster, ...scope, '--service-accounts', 'deployer');
    home = installed.home;
    start = () => {
      const controller = startController(
        installed.kubeconfig,
        ...scope,
        '--lease-seconds',
        '4',
        '--render-seconds',
        '100',
      );
      cleanUp.push(() => controller.stop('SIGKILL'));
      return controller;
    };
    await (first = start()).says(/Leading/);
    await (second = start()).says(/Standing by/);
  });

  afterAll(async () => {
    for (const step of cleanUp.reverse()) await step();
  });

  test('without the CRDs it says how to install them', () => {
    expect(withoutCrds).toContain('play controller manifests --crds');
  });

  test('one leads, both are healthy, and at rest nothing is read or written', async () => {
    await space.apply(
      vars('base', { value: 'one' }),
      template('app', { template: configMapText('app'), vars: ['base'] }),
    );
    await space.reaches('app', 'Applied', 1);
    expect(second.log()).not.toContain('Applied');
    expect([await first.health('/readyz'), await second.health('/readyz'), await first.health('/')]).toEqual([
      200, 200, 404,
    ]);
    const before = await requestsSoFar(admin);
    await sleep(2000);
    expect(await requestsSoFar(admin)).toEqual(before);
    expect(before.writes).toBeGreaterThan(0);
  });

  test('a template that never ends holds up no other, nor its own correction', async () => {
    await space.apply(template('endless', { template: ENDLESS }));
    await space.apply(template('quick', { template: configMapText('quick', 'x') }));
    await space.reaches('quick', 'Applied');
    expect((await space.get('Template', 'endless')).status).toEqual({ observedGeneration: 0 });
    await space.edit('Template', 'endless', { spec: { template: configMapText('endless', 'x') } });
    await space.reaches('endless', 'Applied');
  });

  test('after a kill in mid-apply, the other takes over and prunes what was half made', async () => {
    // With no node, the Deployment is never ready, so the apply stays between its two phases.
    const early = { ...deployment('early'), metadata: { name: 'early', annotations: { 'play/phase': '-1' } } };
    await space.apply(template('cut', { template: JSON.stringify([early, configMap('late')], null, 1) }));
    await space.reaches('cut', 'Waiting');
    await first.stop('SIGKILL');
    expect(await space.get('Lease', 'play.release.cut')).toBeDefined();
    await space.edit('Template', 'cut', { spec: { template: configMapText('late', 'done') } });
    await space.delete('ConfigMap', 'app');

    await space.reaches('cut', 'Applied', 2);
    await space.holds('app', 'one');
    expect(await space.get('Deployment', 'early')).toBeUndefined();
    expect((await release(space, 'history', 'cut')).stdout).toMatch(/\n1 .* failed .*\n2 .* deployed /);
    await space.reaches('app', 'Applied', 1);
  });

  test('it steps down while the API server is away, and carries on afterwards', async () => {
    const commandOf = (pid: number) => readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').slice(0, -1);
    const server = childrenOf(lab).find((pid) => commandOf(pid)[0] === 'kube-apiserver')!;
    const [program, ...args] = commandOf(server);
    process.kill(server, 'SIGKILL');
    await second.says(/No longer leading/);
    await until(async () => (await second.health('/readyz')) === 503);
    expect(await second.health('/healthz')).toBe(200);
    const again = spawn(program!, args, { stdio: 'ignore' });
    cleanUp.push(() => again.kill('SIGKILL'));
    await until(() => admin.client.send({ path: '/readyz' }).catch(() => false));

    await space.apply(vars('base', { value: 'two' }));
    await space.reaches('app', 'Applied', 2);
    await space.delete('ConfigMap', 'app');
    await space.holds('app', 'two');
  });

  test('SIGTERM ends it cleanly, and hands the Lease over', async () => {
    const children = childrenOf(second.pid);
    expect(await second.stop()).toBe(0);
    expect(await home.get('Lease', 'play-controller')).toBeUndefined();
    for (const pid of children) expect(() => process.kill(pid, 0)).toThrow('ESRCH');
    expect(second.log()).not.toContain('Unexpected failure');
  });
});
