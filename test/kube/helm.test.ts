import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { lacksCluster, newNamespace } from '../support/cluster.js';
import { lacks } from '../support/needs.js';
import { execute, inFolder } from '../support/play.js';
import { configMap, deployment, managers, raw, rawTasks, refusal, release } from './support.js';

const hook = (name: string, events: string) =>
  JSON.stringify(configMap(name, {}, { annotations: { 'helm.sh/hook': events } }));
const chart = {
  'shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
  'shop/values.yaml': 'word: hello\nextra: true\n',
  'shop/templates/_unused.tpl': '{{- define "unused" }}{{ lookup "v1" "Secret" "a" "b" }}{{ end }}',
  'shop/templates/web.yaml': JSON.stringify(deployment('web', { replicas: 0 })),
  'shop/templates/map.yaml': `apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
  annotations:
data:
  word: {{ .Values.word }}
  kube: "{{ .Capabilities.KubeVersion.Version }} {{ .Capabilities.APIVersions.Has "apps/v1/Deployment" }}"
  {{- if .Values.extra }}
  extra: {{ "a lookup table" }}
  {{- end }}
`,
  'shop/templates/install.yaml': hook('on-install', 'pre-install'),
  'shop/templates/upgrade.yaml': hook('on-upgrade', 'post-upgrade'),
  'shop/templates/test.yaml': hook('on-test', 'test'),
};
const task = (values: object = {}) => ({ chart: { name: './shop' }, release: 'app', values });
const names = (changes: string[]) => changes.map((line) => line.split('/')[1]);

describe.skipIf(lacksCluster() || lacks('helm')).concurrent('Helm charts', () => {
  it('are rendered for the real cluster, with each hook run when it is due', async () => {
    const ns = await newNamespace();
    const apply = (values?: object) => raw(ns, task(values), { files: chart });
    expect(names((await apply()).changes)).toEqual(['app created', 'web created', 'on-install created']);
    const { gitVersion } = JSON.parse(await ns.kubectl(['get', '--raw', '/version']));
    expect((await ns.get('cm', 'app')).data).toEqual({
      word: 'hello',
      extra: 'a lookup table',
      kube: `${gitVersion} true`,
    });
    expect((await apply()).changed).toBe(false);
    expect(names((await apply({ word: 'two' })).changes)).toEqual(['app configured', 'on-upgrade created']);
    expect(names((await apply({ word: 'three' })).changes)).toEqual(['app configured', 'on-upgrade recreated']);
  });

  it('are refused by name for a lookup that is reached, and for a hook with no phase', async () => {
    const ns = await newNamespace();
    const files = {
      ...chart,
      'shop/templates/a.yaml': '# {{ include "unused" . }}',
      'shop/templates/b.yaml': hook('bye', 'pre-delete'),
    };
    const allowing = (more: object) => ({ ...task(), chart: { name: 'shop', empty_lookup: true, ...more } });
    expect(await refusal(ns, task(), { files })).toMatch(/calls 'lookup' at shop\/templates\/_unused\.tpl:1/);
    expect(await refusal(ns, allowing({}), { files })).toContain('skip_hooks: [pre-delete]');
    expect((await raw(ns, allowing({ skip_hooks: ['pre-delete'] }), { files })).changed).toBe(true);
  });

  it('come from a repository', async () => {
    const ns = await newNamespace();
    await inFolder(chart, async (cwd) => {
      await execute(['sh', '-c', 'helm package shop && helm repo index .'], { cwd });
      const server = createServer((request, response) => response.end(readFileSync(join(cwd, request.url!))));
      await once(server.listen(0, '127.0.0.1'), 'listening');
      const repo = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
      const place = { ...ns, env: { ...ns.env, HELM_CACHE_HOME: cwd } };
      const { results, output } = await rawTasks(place, [
        { ...task(), chart: { name: 'shop', repo, version: '1.0.0' } },
      ]).finally(() => server.close());
      expect(results[0].objects, output).toHaveLength(3);
    });
  });

  it.each(['true', 'false'])('are adopted live, and given back (server-side: %s)', async (serverSide) => {
    const ns = await newNamespace();
    await inFolder(chart, async (cwd) => {
      const helm = (...args: string[]) =>
        execute(['helm', ...args, '-n', ns.name], { cwd, env: { ...ns.env, KUBECACHEDIR: cwd } });
      expect((await helm('install', 'app', './shop', '--set', 'word=mine', `--server-side=${serverSide}`)).code).toBe(
        0,
      );
      const before = await ns.get('deploy', 'web');
      expect(await refusal(ns, task({ word: 'mine' }), { files: chart })).toContain(
        `play release adopt app -n ${ns.name}`,
      );
      expect((await release(ns, 'adopt', 'app', '--check')).stdout).toContain(`  Deployment ${ns.name}/web\n`);
      expect((await helm('status', 'app')).code).toBe(0);

      expect((await release(ns, 'adopt', 'app')).output).toContain('adopted as revision 1');
      expect((await helm('uninstall', 'app')).stderr).toContain('not found');
      expect(await raw(ns, task({ word: 'mine' }), { files: chart })).toMatchObject({
        changed: false,
        release: { revision: 1 },
      });
      await raw(ns, task({ word: 'mine', extra: false }), { files: chart });
      expect((await ns.get('cm', 'app')).data).not.toHaveProperty('extra');
      const after = await ns.get('deploy', 'web');
      expect([after.metadata.uid, after.spec, managers(after)]).toEqual([
        before.metadata.uid,
        before.spec,
        ['play/app'],
      ]);

      expect((await release(ns, 'adopt', 'app', '--undo')).code).toBe(0);
      expect((await helm('upgrade', 'app', './shop', '--set', 'word=back')).output).toContain('REVISION: 2');
      expect([(await ns.get('cm', 'app')).data.word, (await ns.get('deploy', 'web')).metadata.uid]).toEqual([
        'back',
        before.metadata.uid,
      ]);
      expect((await release(ns, 'history', 'app')).stderr).toContain("no release 'app'");
    });
  });
});
