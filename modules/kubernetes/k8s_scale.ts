import { addressOf } from '../../engine/kube/client/client.js';
import type { Resource } from '../../engine/kube/client/discovery.js';
import { differenceOf } from '../../engine/kube/compat/changes.js';
import { type KubeObject, numberAt } from '../../engine/kube/objects.js';
import { mergePatch } from '../../engine/kube/shape.js';
import { isObserved } from '../../engine/kube/wait/readiness.js';
import { arg, type ArgumentsOf, defineModule, type Result, TaskFailure } from '../../engine/module/index.js';
import { connectionArgs } from './parts/connection.js';
import { definitionArgs, kindArgs, labelArgs, sleepArgs } from './core/args.js';
import {
  explained,
  findObjects,
  planVisit,
  requireKind,
  requireObject,
  selectorQuery,
  type Visit,
} from './core/cluster.js';
import { loadDefinitions } from './core/sources.js';
import { waitUntil } from './core/waiting.js';

const scaleArgs = {
  ...kindArgs,
  ...definitionArgs,
  ...labelArgs,
  replicas: arg.int("The number of pods, or a Job's parallelism.", { required: true }),
  current_replicas: arg.int('Scale only if it has this many now.'),
  resource_version: arg.str('Scale only if it is at this version.'),
  continue_on_error: arg.bool('Go on to the next object after one that cannot be scaled.', { default: false }),
  wait: arg.bool('Wait until that many pods are ready. Not for a Job.', { default: true }),
  wait_timeout: arg.int('Seconds to wait.', { default: 20 }),
  ...sleepArgs,
  ...connectionArgs,
};

type Args = ArgumentsOf<typeof scaleArgs>;

function countField({ kind }: KubeObject): string {
  return kind === 'Job' ? 'parallelism' : 'replicas';
}

function hasSettled(object: KubeObject, replicas: number): boolean {
  const counts = ['replicas', 'readyReplicas'].map((field) => numberAt(object, 'status', field) ?? 0);
  // A custom resource need not count its pods.
  return object.apiVersion.includes('.') || (isObserved(object) && counts.every((count) => count === replicas));
}

/** The `scale` subresource needs fewer rights, and knows where a custom resource keeps its count. */
async function resize(visit: Visit, resource: Resource, live: KubeObject, args: Args): Promise<KubeObject> {
  const { client, task, writing } = visit;
  const address = addressOf(resource, live);
  const patch = { spec: { [countField(live)]: args.replicas } };
  const subresource = resource.subresources?.includes('scale') ? 'scale' : undefined;
  await explained('scale object', client.patch({ ...address, subresource }, 'merge', patch, writing));
  if (task.check) return mergePatch(live, patch) as KubeObject;
  if (!args.wait || live.kind === 'Job') return requireObject(client, address);
  const isDone = ([object]: KubeObject[]): boolean => object !== undefined && hasSettled(object, args.replicas);
  const { isMet, objects } = await waitUntil(visit, [address], args, isDone);
  if (!isMet) throw new TaskFailure('Resource scaling timed out');
  return objects[0]!;
}

function unmetCondition(live: KubeObject, count: number, args: Args): string | undefined {
  const { resourceVersion } = live.metadata;
  if (args.resource_version && args.resource_version !== resourceVersion) return `it is at version ${resourceVersion}`;
  return (args.current_replicas ?? count) === count ? undefined : `it has ${count} replicas`;
}

async function scale(visit: Visit, resource: Resource, live: KubeObject, args: Args): Promise<Result | undefined> {
  const count = numberAt(live, 'spec', countField(live));
  if (count === undefined) throw new TaskFailure('Failed to retrieve the available count for object.');
  const unmet = unmetCondition(live, count, args);
  if (unmet) {
    visit.task.warn(`${live.kind} ${live.metadata.name} is not scaled: ${unmet}.`);
    return undefined;
  }
  const changed = count !== args.replicas;
  const after = changed ? await resize(visit, resource, live, args) : live;
  return { changed, result: after, diff: visit.show(differenceOf(live, after)) };
}

async function scaleAll(visit: Visit, args: Args): Promise<Result> {
  const results: Result[] = [];
  let isSingle = true;
  for (const object of await loadDefinitions(args, visit.host, visit.task)) {
    const resource = await requireKind(visit.client, object.apiVersion, object.kind);
    const address = addressOf(resource, object);
    const found = address.name
      ? [await requireObject(visit.client, address)]
      : await explained('retrieve requested object', findObjects(visit.client, address, selectorQuery(args)));
    isSingle &&= found.length === 1 && results.length === 0;
    for (const live of found) {
      const result = await scale(visit, resource, live, args).catch((error: unknown) => {
        if (!args.continue_on_error || !(error instanceof TaskFailure)) throw error;
        return { changed: false, error: error.message };
      });
      results.push(result ?? { changed: false });
    }
  }
  if (isSingle) return { result: {}, ...results[0] };
  return { changed: results.some(({ changed }) => changed), results };
}

export default defineModule({
  name: 'kubernetes.core.k8s_scale',
  summary: 'Set the size of a Deployment, StatefulSet, ReplicaSet, ReplicationController or Job.',
  args: scaleArgs,
  groups: ['k8s'],
  exclusive: [['resource_definition', 'src']],
  examples: [{ api_version: 'apps/v1', kind: 'Deployment', namespace: 'shop', name: 'web', replicas: 3 }],
  plan: (args, host, task) => planVisit(args, host, task, (visit) => scaleAll(visit, args)),
});
