import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseManifests } from '../../engine/kube/manifest.js';
import {
  adminOf,
  childrenOf,
  install,
  newTenant,
  requestsSoFar,
  type Space,
  startController,
  until,
  vars,
} from '../controller/support.js';
import { clusterAt } from '../support/cluster.js';
import { ROOT } from '../support/play.js';
import { report } from './measure.js';

const [TENANTS, EACH] = [20, 25];
const IDLE_SECONDS = 30;

/** The resident memory of a process and its children. What they share counts twice. */
function megabytesOf(pid: number): number {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024;
    return childrenOf(pid).reduce((sum, child) => sum + megabytesOf(child), own);
  } catch {
    return 0;
  }
}

/** The example's Template, which makes a ConfigMap, a Deployment and a Service, many times over. */
async function fill(admin: Space) {
  const text = readFileSync(join(ROOT, 'playbooks/controller/template.yml'), 'utf8');
  const { object } = parseManifests({ path: 'template.yml', text })[0]!;
  const space = await newTenant(admin);
  for (let index = 0; index < EACH; index++) {
    const name = `web-${index}`;
    const spec = { ...(object.spec as object), vars: [name] };
    await space.apply(vars(name, { greeting: 'Welcome', replicas: 0 }), { ...object, metadata: { name }, spec });
  }
  return space;
}

async function slowestOfFive(work: (name: string) => Promise<unknown>) {
  let slowest = 0;
  for (let index = 0; index < 5; index++) {
    const start = performance.now();
    await work(`web-${index}`);
    slowest = Math.max(slowest, (performance.now() - start) / 1000);
  }
  return slowest;
}

async function reportDelays(space: Space) {
  const greets = (name: string) =>
    until(async () => (await space.get('ConfigMap', name))?.data['index.html'] === 'Hello');
  const change = await slowestOfFive((name) =>
    space.apply(vars(name, { greeting: 'Hello', replicas: 0 })).then(() => greets(name)),
  );
  const repair = await slowestOfFive((name) => space.delete('ConfigMap', name).then(() => greets(name)));
  const figures = `a change of Vars ${change.toFixed(2)} s, a repair ${repair.toFixed(2)} s`;
  report('the slowest of five, among 500 Templates', figures, '1 s', Math.max(change, repair) < 1);
}

export async function controllerRow() {
  const cluster = clusterAt(process.env.CLUSTER_DIR!);
  const admin = await adminOf(cluster);
  const { kubeconfig } = await install(admin, cluster);
  const spaces = await Promise.all(Array.from({ length: TENANTS }, () => fill(admin)));
  const [start, controller] = [performance.now(), startController(kubeconfig)];
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, megabytesOf(controller.pid))), 100);
  try {
    for (const space of spaces)
      for (let index = 0; index < EACH; index++) await space.reaches(`web-${index}`, 'Applied', 1);
    const seconds = (performance.now() - start) / 1000;
    // The cluster's own controllers are still busy with what was just made.
    await sleep(10_000);
    const before = await requestsSoFar(admin);
    await sleep(IDLE_SECONDS * 1000);
    const after = await requestsSoFar(admin);
    const [writes, reads] = [after.writes - before.writes, after.reads - before.reads];
    report(
      '500 Templates of 3 objects',
      `converged in ${seconds.toFixed(1)} s, peak ${peak.toFixed(0)} MB`,
      '300 MB',
      peak < 300,
    );
    report(`then ${IDLE_SECONDS} s idle`, `${writes} writes, ${reads} reads`, 'no writes', writes === 0);
    await reportDelays(spaces[0]!);
  } finally {
    clearInterval(sampler);
    await controller.stop();
    admin.client.transport.close();
  }
}
