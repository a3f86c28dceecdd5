import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { connect } from '../../engine/kube/client/client.js';
import { parseManifests } from '../../engine/kube/manifest.js';
import { ReleaseStore } from '../../engine/kube/release/store.js';
import { lacksCluster, newNamespace } from '../support/cluster.js';
import { lacks } from '../support/needs.js';
import { inFolder, play, ROOT } from '../support/play.js';
import { configMap, deployment, raw, rawTasks, refusal } from './support.js';

const head = (name: string) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;
const mapOf = (data: string) => `({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' }, data: ${data} })`;

describe('manifest text', () => {
  const read = (scalars: string) =>
    parseManifests({ path: 'a.yml', text: `${head('a')}list: [${scalars}]` })[0]!.object.list;

  it('is read as kubectl reads it', () => {
    expect(read('yes, n, 0644, 0o644, 1e3, 12:30, 2024-01-01, 1.10')).toEqual([
      true,
      false,
      420,
      420,
      1000,
      '12:30',
      '2024-01-01',
      1.1,
    ]);
  });

  it('is refused where JSON would round a number', () => {
    expect(() => read('9007199254740993')).toThrow('list.0 is a number too large');
  });
});

describe.skipIf(lacksCluster()).concurrent('the sources of k8s_raw', () => {
  it('reads files, folders and globs as people save them, and never as templates', async () => {
    const files = {
      'm/a.yml': `\ufeff${head('a')}data: {text: "{{ kept }} é"}\n---\n---\n# nothing`.replaceAll('\n', '\r\n'),
      'm/deep/b.json': JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [configMap('b')] }, null, '\t'),
      'm/README.md': 'Not a manifest.',
      'more/c.yaml': head('c'),
    };
    const { objects, result } = await raw(await newNamespace(), { src: ['m', 'more/*.yaml'] }, { files });
    expect(objects.map(({ metadata }) => metadata.name)).toEqual(['a', 'b', 'c']);
    expect(result.results[0].result.data.text).toBe('{{ kept }} é');
  });

  it('renders a template with macros, includes, values and the facts of the cluster', async () => {
    const facts =
      '{{ k8s_cluster.version.major }} {{ k8s_cluster.service_cidr }} {{ "apps/v1" in k8s_cluster.apis }} {{ k8s_cluster.nodes }}';
    const files = {
      'templates/lib.njk': '{% macro shout(text) %}{{ text | upper }}{% endmacro %}',
      'templates/head.njk': head('a'),
      'templates/a.njk': `{% from "lib.njk" import shout %}{% include "head.njk" %}\n\ndata:\n  a: {{ shout(values.word ~ mark) }}\n  facts: ${facts}\n  pods: {{ k8s_cluster.pod_cidr | default("unknown") }}\n`,
      'templates/bad.njk': `{% set a = 1 %}\n{% set b = 1 %}\n${head('b')}data:\n  count: {{ a }}\n`,
    };
    const { results, output } = await rawTasks(
      await newNamespace(),
      [{ template: 'a.njk', values: { word: 'hi' } }, { template: 'bad.njk' }],
      { files, vars: { mark: 'x' } },
    );
    expect(results[0].result?.data, output).toEqual({ a: 'HIX', facts: '1 10.96.0.0/16 True []', pods: 'unknown' });
    expect(output).toMatch(/Origin: \S+bad\.njk:7:10/);
  });

  it('fills in defaults from a schema, and reports every wrong value at once', async () => {
    const ns = await newNamespace();
    const properties = { host: { type: 'string' }, port: { type: 'integer' }, tier: { default: 'free' } };
    const task = {
      template: 'a.njk',
      schema: { type: 'object', required: ['host'], properties, additionalProperties: false },
    };
    const files = { 'a.njk': `${head('a')}data: {tier: {{ values.tier }} }` };
    const { results } = await rawTasks(
      ns,
      [
        { ...task, values: { port: 'x', hots: 'h' } },
        { ...task, values: { host: 'h' } },
      ],
      { files },
    );
    expect(results[0].msg).toMatch(
      /values\.host is required[^]*site\.yml:\d+:\d+: values\.hots.*Did you mean 'host'[^]*values\.port must be a whole number/,
    );
    expect(results[1].result.data).toEqual({ tier: 'free' });
  });

  it('patches any source, and stamps labels on objects but not on selectors', async () => {
    const patches = [
      { kind: 'ConfigMap', merge: { data: { gone: null, added: '1' } } },
      {
        kind: 'Deployment',
        name: 'web',
        json: [{ op: 'replace', path: '/spec/template/spec/containers/0/image', value: 'other' }],
      },
    ];
    const definition = [configMap('a', { gone: '1' }), deployment('web', { replicas: 0 })];
    const tasks = [
      { definition, patches, labels: { team: 'x' }, annotations: { note: 'y' } },
      { definition, patches: [{ ...patches[1], name: 'wbe' }] },
    ];
    const { results, output } = await rawTasks(await newNamespace(), tasks);
    const [map, { metadata, spec }] = results[0].objects;
    expect([map.data, metadata.labels, metadata.annotations.note]).toEqual([{ added: '1' }, { team: 'x' }, 'y']);
    expect([spec.selector.matchLabels, spec.template.spec.containers[0].image]).toEqual([{ app: 'web' }, 'other']);
    expect(output).toContain("Did you mean 'Deployment web'?");
  });

  it.each([false, true])('runs TypeScript with its values, variables and cluster (sandbox: %s)', async (sandbox) => {
    const data = `{ text: [shout(values.word), vars.plain, vars.slow, vars.none ?? 'none', cluster.service_cidr, cluster['vers' + 'ion'].major].join() }`;
    const files = {
      'lib.ts': 'export const shout = (text: string): string => text.toUpperCase();',
      'a.ts': `import { shout } from './lib';\nexport default async ({ values, vars, cluster }) => [false, [${mapOf(data)}]];`,
      'throws.ts': 'type A = string;\nexport default () => {\n  throw new Error("no luck");\n};',
      'broken.ts': 'export default (\n  1 +;',
    };
    const vars = { plain: '{{ 1 + 1 }}', slow: "{{ lookup('pipe', 'echo late') }}", unused: '{{ undefined_name }}' };
    const tasks = ['a.ts', 'throws.ts', 'broken.ts'].map((script) => ({ script, sandbox, values: { word: 'hi' } }));
    const { results, output } = await rawTasks(await newNamespace(), tasks, { files, vars });
    expect(results[0].result?.data, output).toEqual({ text: 'HI,2,late,none,10.96.0.0/16,1' });
    expect(output).toMatch(/no luck\nOrigin: \S+throws\.ts:3:[^]*Origin: \S+broken\.ts:2:/);
  });

  it('gives a sandboxed script no files, clock or randomness, and bounds its time, memory and depth', async () => {
    const scripts = {
      'import { readFileSync } from "node:fs"; export default () => readFileSync("site.yml")':
        /Could not resolve "node:fs"/,
      'import outside from "../outside.json"; export default outside': /only packages and the files of its own folder/,
      'export default () => process.env': /'process' is not defined/,
      'export default () => new Date()': /has no clock/,
      'export default () => Math.random()': /has no randomness/,
      'export default () => { const all = []; for (;;) all.push(new Uint8Array(1e7)); }': /more than 128 MB/,
      'const down = (n) => down(n + 1) + 1; export default () => down(0)': /stack/,
      'export default () => new Promise(() => {})': /never comes/,
      'export default () => { for (;;); }': /ran for more than 0.2 s/,
    };
    const files = Object.fromEntries(Object.keys(scripts).map((text, index) => [`in/${index}.js`, text]));
    const tasks = Object.keys(files).map((script, index) => ({
      script,
      sandbox: true,
      sandbox_timeout: index === 8 ? 0.2 : 30,
    }));
    const { results } = await rawTasks(await newNamespace(), tasks, { files: { ...files, 'outside.json': '{}' } });
    expect(results.map(({ msg }) => msg)).toEqual(
      Object.values(scripts).map((pattern) => expect.stringMatching(pattern)),
    );
  });

  it('takes an app from real cdk8s, and a CommonJS script', async () => {
    const ns = await newNamespace();
    const files = {
      'app.ts': `import { ApiObject, App, Chart } from 'cdk8s';
        export default ({ values }) => {
          const app = new App();
          new ApiObject(new Chart(app, 'shop'), 'map', ${mapOf('values')});
          return app;
        };`,
      'old.cjs': `const { basename } = require('path'); module.exports = () => ${mapOf('{ by: basename(__filename) }')};`,
    };
    await inFolder(files, async (folder) => {
      symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
      const { results, output } = await rawTasks(
        ns,
        Object.keys(files).map((name) => ({ script: join(folder, name), values: { by: 'cdk8s' } })),
      );
      expect(
        results.map(({ result }) => result?.data),
        output,
      ).toEqual([{ by: 'cdk8s' }, { by: 'old.cjs' }]);
    });
  });

  it.skipIf(lacks('python3', 'jsonnet'))('takes objects from real Python and Jsonnet', async () => {
    const ns = await newNamespace();
    const files = {
      'a.py':
        'import json, sys\nprint(json.dumps(dict(apiVersion="v1", kind="ConfigMap", metadata=dict(name="a"), data=json.load(sys.stdin)["values"])))',
      'a.jsonnet': `function(input) [${mapOf('input.values')}]`,
    };
    const jsonnet = ['sh', '-c', 'jsonnet --tla-code "input=$(cat)" a.jsonnet'];
    const tasks = [
      { exec: 'python3 a.py', values: { by: "it's $(python)" } },
      { exec: jsonnet, values: { by: 'jsonnet' } },
    ];
    const { results, output } = await rawTasks(ns, tasks, { files });
    expect(
      results.map(({ result }) => result?.data),
      output,
    ).toEqual(tasks.map(({ values }) => values));
    expect(await refusal(ns, { exec: ['python3', '-c', 'exit("no luck")'] })).toContain('exit code 1: no luck');
  });

  it('gives the same objects for the example written three ways', async () => {
    const ns = await newNamespace({ create: false });
    const run = () =>
      play(['run', join(ROOT, 'playbooks/three-ways/site.yml'), '-e', `prefix=${ns.name}`], { env: ns.env });
    expect((await run()).output).toContain('changed=4    unreachable=0    failed=0');
    expect((await run()).output).toContain('changed=0    unreachable=0    failed=0');
    const client = await connect({ kubeconfig: ns.kubeconfig });
    const objectsOf = async (way: string) => {
      const store = new ReleaseStore(client, `${ns.name}-${way}`, 'shop');
      const { objects } = await store.read((await store.history())[0]!);
      return objects.map((object) => ({ ...object, metadata: { ...object.metadata, namespace: '' } }));
    };
    const [literal, ...others] = await Promise.all(['literal', 'template', 'script'].map(objectsOf));
    expect(literal).toHaveLength(5);
    expect(others).toEqual([literal, literal]);
  });
});
