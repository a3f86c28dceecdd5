import { describe, expect, test } from 'vitest';
import { isSelected, podSelector } from '../../../engine/kube/compat/selectors.js';
import { lacksCluster, newNamespace } from '../../support/cluster.js';
import { configMap, deployment, object, runTasks, widgetCrd } from '../../kube/support.js';

test.each([
  ['a', true],
  ['!a', false],
  ['a=1,b!=1', true],
  ['a == 2', false],
  ['a in (1, 2),c notin (1)', true],
  ['b notin (2)', false],
])('the label selector %s', (selector, expected) => {
  expect(isSelected({ metadata: { labels: { a: '1', b: '2' } } }, [selector])).toBe(expected);
});

test("a workload's selector becomes a query", () => {
  const matchExpressions = [
    { key: 'b', operator: 'NotIn', values: ['1', '2'] },
    { key: 'c', operator: 'DoesNotExist' },
  ];
  expect(podSelector({ spec: { selector: { matchLabels: { a: '1' }, matchExpressions } } })).toBe(
    'a=1,b notin (1,2),!c',
  );
});

describe.concurrent.skipIf(lacksCluster())('kubernetes.core', () => {
  async function setUp() {
    const place = await newNamespace();
    const task = (module: string, args: object) => ({ [module]: { namespace: place.name, ...args } });
    return { place, task, k8s: (args: object) => task('k8s', args) };
  }

  test("a Secret's values are in no diff, result or error", async () => {
    const { place, task, k8s } = await setUp();
    const secret = (stringData: object) => ({ definition: object('v1', 'Secret', 's', { stringData }), apply: true });
    const large = Array.from({ length: 12_000 }, (_, line) => `line-${line}-${'x'.repeat(40)}`).join('\n');
    await place.kubectl(
      ['create', '-f', '-'],
      object('v1', 'Secret', 'other', { stringData: { k: 'made-elsewhere', large, flat: 'y'.repeat(200_000) } }),
    );
    const { results, output } = await runTasks(
      place,
      [
        k8s(secret({ password: 'first-value' })),
        k8s(secret({ password: 'second-value' })),
        k8s(secret({ password: 'third-value', pin: 123456789 })),
        task('k8s_info', { kind: 'Secret' }),
        k8s({ src: 'broken.yml' }),
      ],
      { flags: ['--diff', '-v'], files: { 'broken.yml': 'kind: Secret\nstringData: {password: fourth-value: x}\n' } },
    );
    expect(results.map(({ failed }: { failed: boolean }) => failed)).toEqual([false, false, true, false, true]);
    expect(results[1].result.data.password).toBe(btoa('second-value'));
    expect(output).toContain('"password": "******** (new)"');
    const printed = output.replace(/^ *\d+ .*$/gm, '');
    for (const value of ['first-value', 'second-value', 'third-value', 'fourth-value', 'made-elsewhere', '123456789']) {
      expect(printed).not.toContain(value);
      expect(printed).not.toContain(btoa(value));
    }
  });

  test("validate checks against the cluster's schemas before any write", async () => {
    const { place, k8s } = await setUp();
    const definition = [configMap('good'), { ...configMap('typo'), date: {} }];
    const { results, output } = await runTasks(place, [
      k8s({ definition, validate: { fail_on_error: true } }),
      k8s({ definition, validate: { fail_on_error: true, strict: false, version: '1.2' } }),
      k8s({ definition: { ...configMap('warned'), dada: {} }, validate: { fail_on_error: false } }),
    ]);
    expect(results[0].msg).toContain('date is not a known field');
    expect(results[1].result.results.map(({ method }: { method: string }) => method)).toEqual(['create', 'create']);
    expect(output).toContain("Validating against the cluster's version");
    expect(results[2].changed).toBe(true);
    expect(output).toMatch(/WARNING.*dada is not a known field/);
  });

  test('apply keeps what the server and others set, and follows kubectl', async () => {
    const { place, k8s } = await setUp();
    const service = (ports: object[], metadata = {}) =>
      object('v1', 'Service', 'dns', { spec: { type: 'NodePort', ports } }, metadata);
    const [tcp, udp] = ['TCP', 'UDP'].map((protocol) => ({ name: protocol.toLowerCase(), port: 53, protocol }));
    await place.kubectl(
      ['apply', '-f', '-'],
      service([tcp!, udp!, { name: 'old', port: 1 }], { labels: { ours: 'a' } }),
    );
    await place.kubectl(['label', 'service/dns', 'theirs=b']);
    const before = await place.get('service/dns');
    const task = k8s({ apply: true, definition: service([tcp!, udp!]) });
    const { results } = await runTasks(place, [task, task]);
    expect(results.map(({ changed }: { changed: boolean }) => changed)).toEqual([true, false]);
    expect(results[1].result.spec.ports).toEqual(before.spec.ports.slice(0, 2));
    expect(results[1].result.metadata.labels).toEqual({ theirs: 'b' });
  });

  test('a user who may not watch waits by looking again', async () => {
    const { place, task } = await setUp();
    await place.kubectl(['create', 'role', 'reader', '--verb=get', '--resource=configmaps']);
    await place.kubectl(['create', 'rolebinding', 'reader', '--role=reader', '--user=reader']);
    const later = { shell: `(sleep 2; kubectl -n ${place.name} create configmap late) >/dev/null 2>&1 &` };
    const waiting = { kind: 'ConfigMap', name: 'late', wait: true, wait_sleep: 1, impersonate_user: 'reader' };
    const { results } = await runTasks(place, [later, task('k8s_info', waiting)]);
    expect(results[1].resources).toMatchObject([{ metadata: { name: 'late' } }]);
  });

  test('custom resources are replaced, and k8s_status merges conditions by type', async () => {
    const { place, task, k8s } = await setUp();
    const group = `${place.name}.example.com`;
    const crd = JSON.parse(JSON.stringify(widgetCrd(group, {})));
    const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
    Object.assign(crd.spec.versions[0], { schema, subresources: { status: {} } });
    const widget = (spec: object) => object(`${group}/v1`, 'Widget', 'w', { spec });
    const status = (args: object) =>
      task('k8s_status', { api_version: `${group}/v1`, kind: 'Widget', name: 'w', ...args });
    const ready = { status: { phase: 'Up' }, conditions: [{ type: 'Ready', status: true }] };
    const { results, output } = await runTasks(place, [
      k8s({ definition: crd, wait: true, wait_condition: { type: 'Established' } }),
      { ...k8s({ definition: widget({ a: 1 }) }), retries: 20, delay: 1 },
      k8s({ definition: widget({ b: 2 }), force: true }),
      status(ready),
      status({ conditions: [{ type: 'Synced', status: 'False' }] }),
      status(ready),
      status({ status: { only: 1 }, replace: true }),
    ]);
    expect(results[2].result?.spec, output).toEqual({ b: 2 });
    expect(results[5]).toMatchObject({
      changed: false,
      result: { status: { phase: 'Up', conditions: [{ type: 'Ready', status: 'True' }, { type: 'Synced' }] } },
    });
    expect(results[6].result.status).toEqual({ only: 1 });
  });

  test("a rollback uses only the Deployment's own history", async () => {
    const { place, task, k8s } = await setUp();
    const roll = (name: string, image: string) =>
      k8s({ definition: deployment(name, { replicas: 0 }, { image }), wait: true });
    const rollback = task('k8s_rollback', { kind: 'Deployment', name: 'web' });
    await runTasks(place, [roll('api', 'other'), roll('web', 'one'), roll('web', 'two'), rollback]);
    expect((await place.get('deployment/web')).spec.template.spec.containers[0].image).toBe('one');
  });

  test('a cluster that is not there yet is a failure that failed_when may overrule', async () => {
    const { place, task } = await setUp();
    const asking = task('k8s_info', { kind: 'Pod', kubeconfig: 'not-yet-written' });
    const { results } = await runTasks(place, [{ ...asking, failed_when: false }]);
    expect(results[0]).toMatchObject({ failed: false, msg: expect.stringContaining('not-yet-written') });
  });

  test('mistakes are named', async () => {
    const { place, task, k8s } = await setUp();
    const { results, output } = await runTasks(place, [
      k8s({ definition: 'just words' }),
      k8s({ definition: { metadata: { name: 'a' } } }),
      k8s({ definition: { kind: 'ConfigMap', metadata: { name: 12 } } }),
      k8s({ definition: configMap('a'), label_selectors: ['a b'] }),
      k8s({ template: { file: 'a.j2' } }),
      k8s({ kind: 'ConfigMap', name: '../secrets', state: 'absent' }),
      task('k8s_exec', { pod: 'none', container: 'a', command: 'true' }),
      task('k8s_port_forward', { name: 'none' }),
    ]);
    const expected = [
      'must be a mapping',
      'no kind',
      'must be text',
      'not a label selector',
      'missing required arguments: path',
      'cannot be the name',
      'pods "none" not found',
      'pods "none" not found',
    ];
    expect(results.map(({ msg }: { msg: string }) => msg)).toEqual(
      expected.map((text) => expect.stringContaining(text)),
    );
    expect(output).not.toContain('Unexpected failure');
  });
});

test.skipIf(lacksCluster())('a kind can be used in the task after the one that defines it', async () => {
  const place = await newNamespace();
  const group = `${place.name}.example.com`;
  const tasks = ['Ant', 'Bee', 'Cod'].flatMap((kind) => {
    const plural = `${kind.toLowerCase()}s`;
    const versions = [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema: { type: 'object' } } }];
    const spec = { group, scope: 'Namespaced', names: { kind, plural }, versions };
    const metadata = { name: `${plural}.${group}` };
    return [
      {
        k8s: {
          definition: { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata, spec },
        },
      },
      {
        [kind === 'Ant' ? 'k8s_raw' : 'k8s']: { api_version: `${group}/v1`, kind, name: 'one', namespace: place.name },
      },
    ];
  });
  const { results, output } = await runTasks(place, tasks);
  expect(
    results.map(({ changed }) => changed),
    output,
  ).toEqual(Array(6).fill(true));
});
