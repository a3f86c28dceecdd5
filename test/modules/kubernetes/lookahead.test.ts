import { describe, expect, test } from 'vitest';
import { configMap, object, runTasks } from '../../kube/support.js';
import { lacksCluster, newNamespace } from '../../support/cluster.js';
import { playOf, runFiles } from '../../support/run.js';

const maps = (count: number, value: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => configMap(`m${index}`, { a: value(index) }));
const service = object('v1', 'Service', 's', { spec: { ports: [{ port: 80 }] } });
const first = [...maps(7, () => '1'), service];
const rounds = [
  first,
  first,
  maps(9, (index) => (index % 3 === 1 ? '2' : '1')),
  // Each write here outdates what was read or rehearsed for a later one.
  ['3', '1', '1', '3'].flatMap((a) => [configMap('m0', { a }), configMap('twice', { a })]),
  [configMap('m2', { a: '1' }), configMap('m3', { a: 4 }), configMap('m4', { a: '5' })],
];

const summary = ({ changed, method, result, error }) => [changed, method, result.data, error?.reason];

describe.concurrent.skipIf(lacksCluster())('a k8s task of many objects', () => {
  test.each([
    {},
    { force: true },
    { apply: true, wait: true },
    { apply: true, server_side_apply: { field_manager: 'me' } },
  ])('gives with %j what a task for each would', async (options) => {
    const [together, apart] = await Promise.all([newNamespace(), newNamespace()]);
    const steps = [
      ...rounds.map((objects) => ({ objects, args: options })),
      { objects: maps(11, () => '6'), args: options, check_mode: true },
      { objects: maps(11, () => '7'), args: { ...options, state: 'patched' } },
      { objects: [...maps(11, () => '').reverse(), ...first], args: { state: 'absent' } },
    ];
    const tasks = steps.flatMap(({ objects, args, check_mode = false }) => [
      { k8s: { ...args, namespace: together.name, continue_on_error: true, definition: objects }, check_mode },
      {
        k8s: { ...args, namespace: apart.name, continue_on_error: true, definition: '{{ item }}' },
        check_mode,
        loop: objects,
      },
    ]);
    const { results, output } = await runTasks(together, tasks);
    for (const index of steps.keys())
      expect(results[index * 2].result?.results.map(summary), output).toEqual(
        results[index * 2 + 1].results.map(summary),
      );
  });

  test('lets several hosts create the same object at once', async () => {
    const { name, env } = await newNamespace();
    const task = { k8s: { namespace: name, kubeconfig: env.KUBECONFIG, definition: configMap('one', { a: '1' }) } };
    const { exitCode, hosts } = await runFiles(playOf(`- ${JSON.stringify(task)}`), { hosts: 8 });
    expect(exitCode).toBe(0);
    expect(Object.values(hosts).filter(({ changed }) => changed > 0)).toHaveLength(1);
  });

  test('writes in order, and nothing after a failure', async () => {
    const place = await newNamespace();
    const k8s = (definition: object[]) => ({ k8s: { namespace: place.name, definition } });
    const broken = maps(8, () => '2').with(5, configMap('m5', { 'bad key': '2' }));
    const { results } = await runTasks(place, [k8s(maps(8, () => '1')), k8s(broken)]);
    const written = (await place.get('configmaps')).items
      .filter(({ data }) => data.a)
      .sort((a, b) => a.metadata.resourceVersion - b.metadata.resourceVersion);
    expect(results[1].msg).toContain('Failed to patch object');
    expect(written.map(({ metadata, data }) => `${metadata.name}=${data.a}`).join(' ')).toBe(
      'm5=1 m6=1 m7=1 m0=2 m1=2 m2=2 m3=2 m4=2',
    );
  });
});
