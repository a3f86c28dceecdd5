import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { isApplied } from '../../engine/kube/apply/fields.js';
import { lacksCluster, newNamespace } from '../support/cluster.js';
import { inFolder, play } from '../support/play.js';
import {
  CHECK,
  configMap,
  deployment,
  job,
  managers,
  object,
  raw,
  rawTasks,
  refusal,
  runTasks,
  widgetCrd,
} from './support.js';

describe.skipIf(lacksCluster()).concurrent('k8s_raw applies', () => {
  it('creates, finds nothing to do, then shows and repairs drift but leaves undeclared fields', async () => {
    const ns = await newNamespace();
    const task = { definition: configMap('a', { size: 'big' }), labels: { team: 'x' } };
    expect((await raw(ns, task, CHECK)).changed).toBe(true);
    expect(await ns.get('cm', 'a')).toBeUndefined();
    const { results, output } = await rawTasks(ns, [task, task]);
    expect(results).toMatchObject([
      {
        changed: true,
        method: 'create',
        result: { data: { size: 'big' } },
        objects: [{ metadata: { labels: { team: 'x' } } }],
      },
      { changed: false },
    ]);
    expect(output.split(`Kubernetes: ${ns.server}, context lab`)).toHaveLength(2);
    await ns.kubectl(['patch', 'cm', 'a', '-p', '{"data":{"size":"small","extra":"kept"}}']);
    expect((await raw(ns, task, CHECK)).output).toContain('-  size: small\n+  size: big');
    expect((await raw(ns, task, { flags: ['--diff'] })).output).toContain('-  size: small\n+  size: big');
    expect((await ns.get('cm', 'a')).data).toEqual({ size: 'big', extra: 'kept' });
  });

  it('skips only with proof, and reports no change where the server rewrites a value', async () => {
    const ns = await newNamespace();
    const env = ['A', 'B'].map((name) => ({ name, value: '1' }));
    const web = (container: object) =>
      deployment('web', { replicas: 0 }, { env, ports: [{ containerPort: 80 }], ...container });
    const rewritten = deployment('cpu', { replicas: 0 }, { resources: { limits: { cpu: 0.5, memory: '1024Mi' } } });
    const { results } = await rawTasks(ns, [{ definition: [web({}), rewritten] }, { definition: rewritten }]);
    expect(results.map(({ failed }) => failed)).toEqual([false, false]);
    await vi.waitFor(async () => expect((await raw(ns, { definition: rewritten })).changed).toBe(false), 10_000);
    const live = await ns.get('deploy', 'web');
    const changes = [{}, { env: env.slice(1) }, { env: env.toReversed() }, { ports: undefined }, { image: 'other' }];
    const proofs = changes.map((change) => isApplied(JSON.parse(JSON.stringify(web(change))), live, 'play'));
    expect(proofs).toEqual([true, false, false, false, false]);
    expect(isApplied(web({}), live, 'another')).toBe(false);
  });

  it('sends fields that the client library would drop, and accepts the output of kubectl get', async () => {
    const ns = await newNamespace();
    const ingress = [{ from: [{ podSelector: { matchLabels: { a: 'b' } } }] }];
    await raw(ns, {
      definition: object('networking.k8s.io/v1', 'NetworkPolicy', 'p', {
        spec: { podSelector: {}, ingress, egress: null },
      }),
    });
    const live = await ns.get('netpol', 'p');
    expect(live.spec.ingress).toEqual(ingress);
    expect(
      (await raw(ns, { definition: { ...live, metadata: { ...live.metadata, resourceVersion: '1' } } })).changed,
    ).toBe(false);
  });

  it('removes a key dropped from stringData, and never shows a Secret value', async () => {
    const ns = await newNamespace();
    const secret = (stringData: object) => ({ definition: object('v1', 'Secret', 's', { stringData }) });
    const loud = { flags: ['--diff', '-vvv'] };
    await ns.kubectl(['apply', '-f-'], secret({ password: 'first-secret', old: 'dropped-secret' }).definition);
    const runs = [
      await raw(ns, secret({ password: 'second-secret' }), CHECK),
      await raw(ns, secret({ password: 'second-secret', pin: 'x' }), loud),
    ];
    const output = runs.map((run) => run.output).join('') + (await refusal(ns, secret({ pin: 90417 })));
    expect(output).toContain("+  password: '******** (new)'");
    expect(output).not.toMatch(new RegExp(`-secret|90417|${btoa('second-secret')}|${btoa('first-secret')}`));
    await raw(ns, secret({ password: 'second-secret' }));
    expect((await ns.get('secret', 's')).data).not.toHaveProperty('pin');
  });

  it.each(['text', 'json'])(
    'hides the shortest values of a Secret in %s output, and registers them whole',
    async (format) => {
      const ns = await newNamespace();
      const secret = (name: string) => object('v1', 'Secret', name, { stringData: { pin: 'q7Z' } });
      await ns.kubectl(['apply', '-f-'], secret('theirs'));
      const { results, output } = await runTasks(
        ns,
        [
          { k8s_raw: { definition: '{{ item }}', namespace: ns.name }, loop: [secret('raw')] },
          { k8s: { definition: secret('core'), namespace: ns.name, apply: true } },
          { k8s_info: { kind: 'Secret', namespace: ns.name } },
          { debug: { var: 'r2' } },
          {
            k8s_raw: {
              definition: secret('raw'),
              patches: [{ kind: 'Secret', json: [{ op: 'test', path: '/x', value: 'q7Z' }] }],
            },
          },
        ],
        { flags: ['-vvv', '--diff', ...(format === 'json' ? ['--output', 'json'] : [])] },
      );
      expect(results[2].resources.map(({ data }) => atob(data.pin))).toEqual(['q7Z', 'q7Z', 'q7Z']);
      expect(output).toMatch(/"pin": ?"\*{8}"/);
      expect(output).not.toMatch(new RegExp(`q7Z|${btoa('q7Z')}`));
    },
  );

  it('says at once that a namespace is being deleted', async () => {
    const ns = await newNamespace();
    await ns.kubectl(['create', '-f-'], configMap('holds', {}, { finalizers: ['example.com/hold'] }));
    await ns.kubectl(['delete', 'namespace', ns.name, '--wait=false']);
    expect(await refusal(ns, { definition: configMap('late') })).toContain('because it is being terminated');
  });

  it('explains a lone object as it does one of a set', async () => {
    const ns = await newNamespace();
    const lost = configMap('lost', {}, { namespace: `${ns.name}-typo` });
    const wrong = { ...lost, data: { count: 1 } };
    const sets = [[lost], [lost, configMap('fine')], [wrong]];
    const { results } = await rawTasks(
      ns,
      sets.map((definition) => ({ definition })),
    );
    expect(results[0]).toEqual(results[1]);
    expect(results[0].msg).toContain(`The namespace '${ns.name}-typo' does not exist`);
    expect(results[2].msg).toContain('Found 2 problems');
  });

  it('checks the items of a loop in order, so that each finds the namespace promised before it', async () => {
    const ns = await newNamespace({ create: false });
    const loop = [object('v1', 'Namespace', ns.name), configMap('a'), configMap('b')];
    const { results } = await runTasks(
      ns,
      [{ k8s_raw: { definition: '{{ item }}', namespace: ns.name }, loop }],
      CHECK,
    );
    expect(results[0].results.map(({ changed, failed }) => [changed, failed])).toEqual(loop.map(() => [true, false]));
  });

  it('hides a Secret as large as the server takes', async () => {
    const key = randomBytes(700_000).toString('base64');
    const files = { 's.json': JSON.stringify(object('v1', 'Secret', 's', { stringData: { key } })) };
    const { output } = await raw(await newNamespace(), { src: 's.json' }, { files, flags: ['-v'] });
    expect(output.length).toBeLessThan(10_000);
  });

  it('takes over from kubectl and Ansible, dropping what they applied and we do not, but not for a partial change', async () => {
    const ns = await newNamespace();
    await ns.kubectl(['apply', '-f-'], {
      apiVersion: 'v1',
      kind: 'List',
      items: [configMap('k', { a: '1', old: '1' }), configMap('p', { a: '1' }), deployment('d', { replicas: 0 })],
    });
    await ns.kubectl(['create', '--field-manager=OpenAPI-Generator', '-f-'], configMap('o', { a: '1', old: '1' }));
    const partial = [
      object('v1', 'ConfigMap', 'p', {}, { labels: { x: 'y' } }),
      object('apps/v1', 'Deployment', 'd', { spec: { paused: true } }),
    ];
    const task = { definition: [configMap('k', { a: '2' }), configMap('o', { a: '2' }), ...partial] };
    expect((await raw(ns, task, CHECK)).output.match(/^- {2}old: /gm)).toHaveLength(2);
    await raw(ns, task);
    for (const name of ['k', 'o']) {
      const live = await ns.get('cm', name);
      expect([live.data, live.metadata.annotations, managers(live)]).toEqual([{ a: '2' }, undefined, ['play']]);
    }
    expect((await ns.get('cm', 'p')).data).toEqual({ a: '1' });
  });

  it('takes over a field that a new one rules out, and keys applied as stringData, in a check as in a run', async () => {
    const ns = await newNamespace();
    const set = (probe: object, stringData: object) => [
      deployment('d', { replicas: 0 }, { livenessProbe: probe }),
      object('v1', 'Secret', 's', { stringData }),
    ];
    const items = set({ httpGet: { port: 80 } }, { a: '1', old: '1' });
    await ns.kubectl(['apply', '--server-side', '-f-'], { apiVersion: 'v1', kind: 'List', items });
    const task = { definition: set({ tcpSocket: { port: 80 } }, { a: '1' }) };
    const changesIn = ({ output }: { output: string }) => output.match(/^[-+] .*/gm);
    const checked = changesIn(await raw(ns, task, CHECK));
    expect(checked).toEqual(changesIn(await raw(ns, task, { flags: ['--diff'] })));
    expect(checked!.join()).toMatch(/httpGet.*tcpSocket.*old/);
  });

  it("checks a custom resource's bounds and formats, and finds a stamped label in the task", async () => {
    const ns = await newNamespace();
    const group = `${ns.name}.example.com`;
    const choice = {
      type: 'object',
      properties: { a: { type: 'string' }, b: { type: 'string' } },
    };
    const either = [{ required: ['a'] }, { required: ['b'] }];
    const fields = {
      both: [{ ...choice, oneOf: either }, { a: '', b: '' }, { a: '' }],
      neither: [{ ...choice, anyOf: either }, {}, { a: '', b: '' }],
      even: [{ type: 'integer', multipleOf: 2 }, 3, 4],
      above: [{ type: 'number', minimum: 0, exclusiveMinimum: true }, 0, 0.5],
      few: [
        { type: 'object', maxProperties: 1, additionalProperties: { type: 'string' } },
        { a: '', b: '' },
        { a: '' },
      ],
      set: [{ type: 'array', items: { type: 'string' }, 'x-kubernetes-list-type': 'set' }, ['a', 'a'], ['a', 'b']],
      at: [{ type: 'string', format: 'date-time' }, 'today', '2030-01-31t12:00:00z'],
      range: [{ type: 'string', format: 'cidr' }, '192.0.2.0', '2001:db8::/32'],
    };
    const column = (index: number) =>
      Object.fromEntries(Object.entries(fields).map(([name, row]) => [name, row[index]]));
    const task = (index: number) => ({
      definition: [widgetCrd(group, column(0)), object(`${group}/v1`, 'Widget', 'w', { spec: column(index) })],
    });
    const { results, output } = await rawTasks(ns, [
      task(1),
      task(2),
      { definition: configMap('c'), labels: { tier: 1 } },
    ]);
    expect(results[0].msg).toMatch(/Found 8 problems[^]*both takes only one of: a, b[^]*neither needs one of: a, b/);
    expect(results[1].changes, output).toHaveLength(2);
    expect(output).toMatch(/^\d+ +"tier": 1\n +\^/m);
  });

  it('does not name a password that YAML takes for an alias or a tag', async () => {
    const secret = (value: string) => ({ definition: `kind: Secret\nstringData:\n  a: {{ '${value}' ~ 'hunter' }}` });
    const { results } = await rawTasks(await newNamespace({ create: false }), ['*', '!', '!a!'].map(secret));
    for (const { msg } of results) expect(msg).toMatch(/^YAML parsing failed(?!.*hunter)/);
  });

  it('names the holder of a conflicting field, and takes it only by force', async () => {
    const ns = await newNamespace();
    await ns.kubectl(['apply', '--server-side', '--field-manager=operator', '-f-'], configMap('a', { size: '1' }));
    const definition = configMap('a', { size: '2' });
    const { results } = await rawTasks(ns, [{ definition }, { definition, force_conflicts: true }]);
    expect(results[0].msg).toContain("data.size is held by 'operator'");
    expect(results[1].result.data).toEqual({ size: '2' });
  });

  it('refuses a second apply that would erase the first, unless it has its own manager', async () => {
    const ns = await newNamespace();
    const [one, other, both] = [{ a: '1' }, { b: '1' }, { a: '2', c: '1' }].map((data) => ({
      definition: configMap('a', data),
    }));
    const { results } = await rawTasks(ns, [one, other, { ...other, field_manager: 'second' }, both]);
    expect(results[1].msg).toMatch(/would erase data\.a, which the task at .*site\.yml:\d+/);
    expect(results[3].result.data).toEqual({ a: '2', b: '1', c: '1' });
  });

  it('keeps the count when replicas is dropped, and switches to Recreate', async () => {
    const ns = await newNamespace();
    await raw(ns, { definition: deployment('web', { replicas: 3, paused: true }) });
    const definition = deployment('web', { paused: true, strategy: { type: 'Recreate' } });
    for (const options of [CHECK, {}]) {
      const { spec } = (await raw(ns, { definition }, options)).result;
      expect([spec.replicas, spec.strategy]).toEqual([3, { type: 'Recreate' }]);
    }
    expect((await raw(ns, { definition: deployment('web', { replicas: 2, paused: true }) })).result.spec.replicas).toBe(
      2,
    );
  });

  it('explains each kind of immutable field, and recreates only on request and only what is valid', async () => {
    const ns = await newNamespace();
    const set = (n: number) => [
      job('j', `echo ${n}`),
      { ...configMap('c', { n: `${n}` }), immutable: true },
      object('v1', 'Service', 's', { spec: { clusterIP: n === 1 ? undefined : 'None', ports: [{ port: 80 }] } }),
      object('rbac.authorization.k8s.io/v1', 'RoleBinding', 'r', {
        roleRef: { kind: 'ClusterRole', name: n === 1 ? 'view' : 'edit' },
      }),
      { ...deployment('t', { replicas: 0, serviceName: `s${n}` }), kind: 'StatefulSet' },
    ];
    const first = await raw(ns, { definition: set(1) });
    const invalid = { ...configMap('c', { 'bad key': '' }), immutable: true };
    const tasks = [
      ...set(2).map((definition) => ({ definition })),
      { definition: invalid, recreate: true, field_manager: 'other' },
    ];
    const { results } = await rawTasks(ns, tasks);
    expect(results.map(({ msg }) => /is immutable: it/.test(msg))).toEqual([true, true, true, true, true, false]);
    expect((await ns.get('cm', 'c')).metadata.uid).toBe(first.objects[1].metadata.uid);
    const { changes } = await raw(ns, { definition: set(2), recreate: true });
    expect(changes.map((line) => line.split(' ').at(-1))).toEqual(Array(5).fill('recreated'));
  });

  it('applies a namespace and a CRD before what needs them, also in a check and across tasks', async () => {
    const ns = await newNamespace({ create: false });
    const group = `${ns.name}.example.com`;
    const crd = widgetCrd(group, {
      size: { type: 'integer' },
      tags: { type: 'array', items: { type: 'string' } },
      id: { type: 'string', pattern: '(?i)^a' },
    });
    const widget = (name: string, spec: object) => object(`${group}/v1`, 'Widget', name, { spec });
    const tasks = [
      {
        definition: [
          widget('a', { size: 1, tags: null, id: 'A' }),
          configMap('c'),
          crd,
          object('v1', 'Namespace', ns.name),
        ],
      },
      { definition: widget('b', { size: 2 }) },
      { definition: widget('c', { sise: 2 }) },
    ];
    for (const options of [CHECK, {}]) {
      const { results, output } = await rawTasks(ns, tasks, options);
      expect(
        results.map(({ changed, failed }) => [changed, failed]),
        output,
      ).toEqual([
        [true, false],
        [true, false],
        [false, true],
      ]);
      expect(output).toContain("Did you mean 'size'?");
    }
    const absent = { ...tasks[0], state: 'absent', definition: [widget('a', {}), crd], wait: true };
    expect((await rawTasks(ns, [absent, absent])).results).toMatchObject([
      { changed: true, failed: false },
      { changed: false, failed: false },
    ]);
  });

  it('checks every object before the first write, and gives the line of each mistake', async () => {
    const ns = await newNamespace();
    const env = [{ name: 'A' }, { name: 'A' }];
    const files = {
      'm/a.yml':
        'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: fine}\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: b}\ndata:\n  country: NO\n  version: 1.10\n',
      'm/b.json': JSON.stringify(
        deployment('d', { replica: 1, selector: undefined }, { env, resources: { limits: { memory: '1GB' } } }),
      ),
    };
    const output = await refusal(ns, { src: 'm' }, { files });
    expect(output).toMatch(
      /a\.yml:9:12: ConfigMap \S+: data\.country must be text\. YAML reads an unquoted NO as false\. Quote it/,
    );
    for (const part of [
      'unquoted 1.10 as 1.1',
      "Did you mean 'replicas'?",
      'spec.selector is required',
      'two entries with the same name',
      'must be a quantity',
    ]) {
      expect(output).toContain(part);
    }
    const { results } = await rawTasks(ns, [
      { definition: [configMap('fine'), configMap('b', {}, { namespace: 'no-such' })] },
      { definition: [configMap('fine'), configMap('fine')] },
      { definition: [configMap('fine'), configMap('Not_A_Name')] },
    ]);
    expect(results.map(({ msg }) => msg).join('\n')).toMatch(
      /'no-such' does not exist.*\n.*defined twice.*\n.*lower-case/,
    );
    expect(await ns.get('cm', 'fine')).toBeUndefined();
  });

  it('creates by kind and name, by generateName, and deletes a Job with its pods', async () => {
    const ns = await newNamespace();
    await raw(ns, { definition: [configMap('a', { kept: '1' }), job('j', 'true')] });
    await vi.waitFor(async () => expect((await ns.get('pods')).items).toHaveLength(1), 20_000);
    const { results } = await rawTasks(ns, [
      { kind: 'ConfigMap', name: 'a' },
      { kind: 'ConfigMap', name: 'b' },
      { definition: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { generateName: 'g-' } }, wait: true },
      { api_version: 'batch/v1', kind: 'Job', name: 'j', state: 'absent' },
    ]);
    expect(results.map(({ changed }) => changed)).toEqual([false, true, true, true]);
    expect([results[0].result.data, results[2].result.metadata.name]).toEqual([
      { kept: '1' },
      expect.stringMatching(/^g-.....$/),
    ]);
    await vi.waitFor(async () => expect((await ns.get('pods'))?.items ?? []).toEqual([]), 60_000);
  });

  it('does not take an object that is being deleted for applied', async () => {
    const ns = await newNamespace();
    const definition = configMap('a', {}, { finalizers: ['example.com/hold'] });
    await raw(ns, { definition });
    await ns.kubectl(['delete', 'cm', 'a', '--wait=false']);
    expect(await refusal(ns, { definition, wait_timeout: 0.5 })).toContain(
      'still being deleted, held by example.com/hold',
    );
    await ns.kubectl(['delete', 'namespace', ns.name, '--wait=false']);
    await vi.waitFor(
      async () => expect(await refusal(ns, { definition: configMap('b') })).toContain('being terminated'),
      20_000,
    );
  });

  it('works for a user who may patch and get but not list or watch', async () => {
    const ns = await newNamespace();
    await ns.kubectl(['create', 'role', 'r', '--verb=get,create,patch,delete', '--resource=configmaps']);
    await ns.kubectl(['create', 'rolebinding', 'r', '--role=r', '--user=ann']);
    const task = { definition: [...'abcdefgh'].map((name) => configMap(name, { a: '1' })), impersonate_user: 'ann' };
    const { results } = await rawTasks(ns, [task, task, { ...task, state: 'absent', wait: true }]);
    expect(results).toMatchObject([true, false, true].map((changed) => ({ changed, failed: false })));
  });

  it('restarts a workload only when configuration that it uses changes', async () => {
    const ns = await newNamespace();
    const web = deployment(
      'web',
      { replicas: 0 },
      { envFrom: [{ configMapRef: { name: 'used' } }, { secretRef: { name: 's' } }] },
    );
    const task = (used: string, unused: string, key: string) => ({
      definition: [
        web,
        configMap('used', { used }),
        configMap('unused', { unused }),
        object('v1', 'Secret', 's', { stringData: { key } }),
      ],
      restart_on_change: true,
    });
    const { results } = await rawTasks(ns, [
      task('1', '1', '1'),
      task('1', '2', '1'),
      task('2', '2', '1'),
      task('2', '2', '2'),
    ]);
    expect(
      results
        .map(({ objects }) => objects[0].spec.template.metadata.annotations['play/config-hash'])
        .map((hash, _, all) => all.indexOf(hash)),
    ).toEqual([0, 0, 2, 3]);
  });

  it('waits for a value that is written later, and hands it on', async () => {
    const ns = await newNamespace();
    const wait_until = '(resource.metadata.annotations.answer | from_json).port > 0';
    const waiting = raw(ns, { definition: configMap('a'), wait_until });
    await vi.waitFor(() => ns.kubectl(['annotate', 'cm', 'a', 'answer={"port": 7}']), 30_000);
    expect((await waiting).result.metadata.annotations.answer).toBe('{"port": 7}');
    expect(await refusal(ns, { definition: configMap('b'), wait_until, wait_timeout: 0.3 })).toContain(
      `timed out after 0.3 s: until ${wait_until}`,
    );
  });

  it("shares one apply among hosts, and takes the task's environment", async () => {
    const ns = await newNamespace();
    const definition = {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { generateName: 'once-', labels: { once: '' } },
    };
    const task = { k8s_raw: { namespace: ns.name, definition }, environment: { K8S_AUTH_KUBECONFIG: ns.kubeconfig } };
    await inFolder({}, async (cwd) => {
      writeFileSync(join(cwd, 'site.yml'), JSON.stringify([{ hosts: 'all', gather_facts: false, tasks: [task] }]));
      const { code, output } = await play(['run', 'site.yml', '-i', 'a,b,c', '-c', 'local'], {
        cwd,
        env: { KUBECONFIG: '/nonexistent' },
      });
      expect(code, output).toBe(0);
    });
    expect((await ns.get('cm', '-l', 'once')).items).toHaveLength(1);
  });
});
