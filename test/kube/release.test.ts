import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { describe, expect, it, vi } from 'vitest';
import { connect } from '../../engine/kube/client/client.js';
import { lacksCluster, type Namespace, newNamespace } from '../support/cluster.js';
import { inFolder, PLAY, play } from '../support/play.js';
import {
  CHECK,
  configMap,
  deployment,
  managers,
  object,
  raw,
  rawTasks,
  runTasks,
  refusal,
  release,
  widgetCrd,
} from './support.js';

const app = (...definition: object[]) => ({ release: 'app', definition });
const claim = object('v1', 'PersistentVolumeClaim', 'data', {
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
});

async function history(ns: Namespace) {
  const rows = (await release(ns, 'history', 'app')).stdout.trim().split('\n').slice(1);
  return rows.map((row) => row.replace(/ +\S+Z +/, ' ').replace(/ +/g, ' '));
}

describe.skipIf(lacksCluster()).concurrent('a release', () => {
  it('goes on after a killed run, and prunes what that run made', async () => {
    const ns = await newNamespace();
    const task = { k8s_raw: { ...app(configMap('orphan')), namespace: ns.name, wait_until: 'false' } };
    await inFolder(
      { 'site.yml': JSON.stringify([{ hosts: 'localhost', gather_facts: false, tasks: [task] }]) },
      async (cwd) => {
        const run = spawn(PLAY[0]!, [PLAY[1]!, 'run', 'site.yml'], {
          cwd,
          env: { ...process.env, ...ns.env },
          stdio: 'ignore',
        });
        await vi
          .waitFor(async () => expect(await ns.get('cm', 'orphan')).toBeDefined(), 30_000)
          .finally(() => run.kill('SIGKILL'));
        await once(run, 'close');
      },
    );
    expect((await raw(ns, app(configMap('a')))).changes).toEqual([
      `ConfigMap ${ns.name}/a created`,
      `ConfigMap ${ns.name}/orphan pruned`,
    ]);
    expect(await history(ns)).toEqual(['1 failed install', '2 deployed upgrade']);
  });

  it('makes its own namespace, prunes what left, and can be listed, compared, rolled back and removed', async () => {
    const ns = await newNamespace({ create: false });
    const home = object('v1', 'Namespace', ns.name);
    const secret = (key: string) => object('v1', 'Secret', 's', { stringData: { key } });
    const first = app(home, configMap('a', { n: 'one' }), configMap('b'), secret('first-secret'));
    const second = app(home, configMap('a', { n: 'two' }), secret('second-secret'));
    expect(await raw(ns, first, CHECK)).toMatchObject({ changed: true });
    expect(await raw(ns, first)).toMatchObject({ changed: true, release: { revision: 1 } });
    expect(await raw(ns, first)).toMatchObject({ changed: false, release: { revision: 1 } });
    expect((await raw(ns, second, CHECK)).changes).toContain(`ConfigMap ${ns.name}/b pruned`);
    expect(await ns.get('cm', 'b')).toBeDefined();
    await raw(ns, second);
    expect(await ns.get('cm', 'b')).toBeUndefined();
    expect((await release(ns, 'list')).stdout).toMatch(new RegExp(`app +${ns.name} +2 +deployed`));
    const { stdout } = await release(ns, 'diff', 'app');
    expect(stdout).toMatch(/-.*: one\n\+.*: two[^]*\(new\)/);
    expect(stdout).not.toContain(btoa('second-secret'));
    expect((await release(ns, 'rollback', 'app', '9')).stderr).toContain('It has 1, 2.');
    expect((await release(ns, 'rollback', 'app', '1')).code).toBe(0);
    expect([(await ns.get('cm', 'a')).data, managers(await ns.get('cm', 'b'))]).toEqual([{ n: 'one' }, ['play/app']]);
    expect(await history(ns)).toEqual(['1 superseded install', '2 superseded upgrade', '3 deployed rollback to 1']);
    expect((await release(ns, 'remove', 'app')).stderr).toContain(`Namespace ${ns.name} is kept`);
    expect(await ns.kubectl(['get', 'cm,secret,lease', '-o', 'name'])).toBe('configmap/kube-root-ca.crt\n');
  });

  it('spares claims until asked, and objects that only carry its labels', async () => {
    const ns = await newNamespace();
    const { objects } = await raw(ns, app(configMap('a'), configMap('remade'), claim));
    await ns.kubectl(['delete', 'cm', 'remade']);
    await ns.kubectl(['create', '-f-'], configMap('remade', {}, { labels: objects[1].metadata.labels }));
    expect(await raw(ns, app(configMap('a')))).toMatchObject({
      changes: [],
      output: expect.stringContaining('data has left the release'),
    });
    const { changes } = await raw(ns, { ...app(configMap('a')), prune_kinds: ['PersistentVolumeClaim'] });
    expect(changes).toEqual([`PersistentVolumeClaim ${ns.name}/data pruned`]);
    expect(await refusal(ns, app())).toContain('has no objects');
  });

  it('prunes nothing after a failure, and restores the last good revision on request', async () => {
    const ns = await newNamespace();
    await raw(ns, app(configMap('a', { n: 'good' }), configMap('b')));
    // With no node, no pod ever becomes ready.
    const bad = { ...app(configMap('a', { n: 'bad' }), deployment('web')), wait: true, wait_timeout: 0.5 };
    expect(await refusal(ns, bad)).toContain('timed out');
    expect(await ns.get('cm', 'b')).toBeDefined();
    expect(await refusal(ns, { ...bad, rollback_on_failure: true })).toContain(
      'Rolled back to revision 1, as revision 3.',
    );
    expect([(await ns.get('cm', 'a')).data, await ns.get('deploy', 'web')]).toEqual([{ n: 'good' }, undefined]);
    expect(await history(ns)).toEqual(['1 superseded install', '2 failed upgrade', '3 deployed rollback to 1']);
  });

  it('prunes beside a broken API, but never takes that API for empty', async () => {
    const ns = await newNamespace();
    const group = `${ns.name}.example.com`;
    const widget = object(`${group}/v1`, 'Widget', 'w');
    await rawTasks(ns, [
      { definition: widgetCrd(group, {}) },
      { release: 'plain', definition: [configMap('stays'), configMap('goes')] },
      { release: 'custom', definition: [configMap('c'), widget] },
    ]);
    const broken = { metadata: { labels: null }, spec: { service: { name: 'missing', namespace: ns.name } } };
    const withoutWidget = { release: 'custom', definition: configMap('c') };
    await ns.kubectl(['patch', `apiservice/v1.${group}`, '--type=merge', '-p', JSON.stringify(broken)]);
    try {
      const client = await connect({ kubeconfig: ns.kubeconfig });
      const unavailable = async () => (await client.catalog({ fresh: true })).unavailable;
      await vi.waitFor(async () => expect(await unavailable()).toContain(widget.apiVersion), 20_000);
      const { results } = await rawTasks(ns, [{ release: 'plain', definition: configMap('stays') }, withoutWidget]);
      expect(results[0].changes).toEqual([`ConfigMap ${ns.name}/goes pruned`]);
      expect(results[1].msg).toContain(`${widget.apiVersion} is registered but does not answer`);
    } finally {
      await ns.kubectl(['delete', `apiservice/v1.${group}`, '--wait=false']);
    }
  });

  it('does not prune an object that it now declares under another API group', async () => {
    const ns = await newNamespace();
    const about = { kind: 'ConfigMap', name: 'c', namespace: ns.name };
    const first = await raw(ns, { release: 'r', definition: object('v1', 'Event', 'e', { involvedObject: about }) });
    const second = await raw(ns, {
      release: 'r',
      definition: object('events.k8s.io/v1', 'Event', 'e', { regarding: about }),
    });
    expect(second.changes).toEqual([]);
    expect((await ns.get('event/e')).metadata.uid).toBe(first.result.metadata.uid);
  });

  it('has its prunes, like any deletion, listed as such by play plan', async () => {
    const ns = await newNamespace();
    await rawTasks(ns, [
      { release: 'r', definition: [configMap('edited'), configMap('leaving')] },
      { release: 'old', definition: configMap('member') },
      { definition: configMap('loose') },
    ]);
    const tasks = [
      { release: 'r', definition: configMap('edited', { a: '1' }) },
      { release: 'old', state: 'absent' },
      { kind: 'ConfigMap', name: 'loose', state: 'absent' },
    ].map((args) => ({ k8s_raw: { namespace: ns.name, ...args } }));
    const files = { 'site.yml': JSON.stringify([{ hosts: 'localhost', gather_facts: false, tasks }]) };
    const { stdout } = await inFolder(files, (cwd) =>
      play(['plan', 'site.yml', '--format', 'json'], { cwd, env: ns.env }),
    );
    const named = (section: string) =>
      JSON.parse(stdout)[section].map(({ diff }) => /ConfigMap \S+\/(\w+)/.exec(diff)?.[1]);
    expect([named('deletions'), named('changes')]).toEqual([['leaving', 'member', 'loose'], ['edited']]);
    expect(await ns.get('configmap/leaving')).toBeDefined();
  });

  it('neither prunes nor counts as its change what others did while it waited', async () => {
    const ns = await newNamespace();
    // The server rewrites 0.5, so this object is applied every time.
    const web = (...names: string[]) =>
      deployment(
        'web',
        { paused: true },
        { resources: { limits: { cpu: 0.5 } }, env: names.map((name) => ({ name })) },
      );
    const spec = { type: 'LoadBalancer', ports: [{ port: 80 }] };
    const gate = object('v1', 'Service', 'gate', { spec }, { annotations: { 'play/phase': '-1' } });
    await raw(ns, app(web('A', 'B'), configMap('moved'), configMap('kept'), configMap('goes')));
    const run = raw(ns, app(gate, web('A', 'B')));
    await vi.waitFor(async () => expect(await ns.get('service/gate')).toBeDefined(), 20_000);
    await Promise.all([
      ns.kubectl(['scale', 'deployment/web', '--replicas=2']),
      ns.kubectl(['label', 'deployment/web', 'by=hand']),
      ns.kubectl(['annotate', 'configmap/kept', 'helm.sh/resource-policy=keep']),
      raw(ns, { release: 'other', definition: configMap('moved'), force_conflicts: true }),
    ]);
    const status = { loadBalancer: { ingress: [{ hostname: 'gate.example' }] } };
    await ns.kubectl(['patch', 'service/gate', '--subresource=status', '-p', JSON.stringify({ status })]);
    expect((await run).changes).toEqual([`Service ${ns.name}/gate created`, `ConfigMap ${ns.name}/goes pruned`]);
    expect((await raw(ns, app(gate, web('B', 'A')))).changes).toEqual([`Deployment ${ns.name}/web configured`]);
  });

  it('holds a later phase back until the earlier one is ready', async () => {
    const ns = await newNamespace();
    const early = { ...deployment('early'), metadata: { name: 'early', annotations: { 'play/phase': '-1' } } };
    expect(await refusal(ns, { definition: [configMap('late'), early], wait_timeout: 0.5 })).toContain(
      'early: timed out',
    );
    expect(await ns.get('cm', 'late')).toBeUndefined();
  });

  it("refuses a second task's claim, and another release's objects", async () => {
    const ns = await newNamespace();
    const other = { ...app(configMap('a')), release: 'other' };
    const { results } = await rawTasks(ns, [
      { definition: configMap('a', { old: '1' }) },
      app(configMap('a')),
      app(configMap('b')),
      other,
      { ...other, force_conflicts: true },
      { release: 'app', state: 'absent' },
    ]);
    expect(results[2].msg).toMatch(/already claimed by the task at \S+site\.yml/);
    expect(results[3].msg).toContain("held by the release 'app'");
    expect(results[5]).toMatchObject({ changed: true, changes: [] });
    expect((await ns.get('cm', 'a')).data).toBeUndefined();
  });

  it("refuses the items of a loop that would prune one another's objects, but not a release's steps", async () => {
    const ns = await newNamespace();
    const looped = (release: string, ...sets: string[][]) => ({
      k8s_raw: { release, namespace: ns.name, definition: '{{ item }}' },
      loop: sets.map((names) => names.map((name) => configMap(name))),
    });
    const { results } = await runTasks(ns, [
      looped('files', ['a'], ['b'], ['c']),
      looped('steps', ['web', 'canary'], ['web']),
    ]);
    expect(results[0].results.map(({ failed }) => failed)).toEqual([false, true, true]);
    expect(results[0].results[1].msg).toContain('would prune what the task applied');
    expect(results[1].results[1].changes).toEqual([`ConfigMap ${ns.name}/canary pruned`]);
    expect(await ns.get('cm', 'a')).toBeDefined();
  });

  it('lets a second run wait for the first', async () => {
    const ns = await newNamespace();
    const slow = raw(ns, { ...app(configMap('first')), wait_until: 'resource.metadata.annotations.go is defined' });
    await vi.waitFor(async () => expect(await ns.get('cm', 'first')).toBeDefined(), 30_000);
    const second = raw(ns, app(configMap('second')));
    const { renewTime } = (await ns.get('lease', 'play.release.app')).spec;
    await vi.waitFor(
      async () => expect((await ns.get('lease', 'play.release.app')).spec.renewTime).not.toBe(renewTime),
      { timeout: 30_000, interval: 500 },
    );
    expect(await ns.get('cm', 'second')).toBeUndefined();
    await ns.kubectl(['annotate', 'cm', 'first', 'go=1']);
    expect([(await slow).release.revision, (await second).release.revision, await ns.get('cm', 'first')]).toEqual([
      1,
      2,
      undefined,
    ]);
  });

  it('stores revisions past 1 MiB, and keeps only the last few', async () => {
    const ns = await newNamespace();
    const big = ['x', 'y'].map((name) => configMap(name, { noise: randomBytes(600_000).toString('base64') }));
    await raw(ns, { release: 'app', src: 'big.json' }, { files: { 'big.json': JSON.stringify(big) } });
    await raw(ns, app(configMap('a')));
    await release(ns, 'rollback', 'app', '1');
    expect((await ns.get('cm', 'y')).data.noise === big[1]!.data.noise).toBe(true);
    await raw(ns, { ...app(configMap('b')), history_limit: 1 });
    expect(await ns.kubectl(['get', 'secret', '-o', 'name'])).toBe('secret/play.release.app.v4\n');
  });
});
