import { addressOf, type PatchType } from '../../engine/kube/client/client.js';
import type { Resource } from '../../engine/kube/client/discovery.js';
import { hideFields } from '../../engine/kube/compat/changes.js';
import { podSelector } from '../../engine/kube/compat/selectors.js';
import { at, type KubeObject, numberAt, objectsAt } from '../../engine/kube/objects.js';
import { arg, defineModule, type Json, type JsonObject, type Result, TaskFailure } from '../../engine/module/index.js';
import { connectionArgs } from './parts/connection.js';
import { kindArgs, selectorArgs } from './core/args.js';
import { explained, findObjects, planVisit, requireKind, selectorQuery, type Visit } from './core/cluster.js';
import { FIELD_MANAGER } from './core/writes.js';

const REVISION = 'deployment.kubernetes.io/revision';
/** The kind in which each workload keeps its past, and how to go back to one of those. */
const HISTORIES = new Map<
  string,
  { kind: string; type: PatchType; patch: (past: KubeObject, live: KubeObject) => Json }
>([
  ['Deployment', { kind: 'ReplicaSet', type: 'json', patch: deploymentPatch }],
  ['DaemonSet', { kind: 'ControllerRevision', type: 'strategic', patch: (past) => past['data']! }],
]);

function revisionOf(past: KubeObject): number {
  return numberAt(past, 'revision') ?? Number(past.metadata.annotations?.[REVISION] ?? 0);
}

function deploymentPatch(past: KubeObject, live: KubeObject): Json {
  const template = hideFields(at(past, 'spec', 'template') as JsonObject, ['metadata.labels[pod-template-hash]']);
  const annotations = { ...live.metadata.annotations, [REVISION]: String(revisionOf(past)) };
  return [
    { op: 'replace', path: '/spec/template', value: template },
    { op: 'replace', path: '/metadata/annotations', value: annotations },
  ];
}

async function rollBack({ client, task }: Visit, resource: Resource, live: KubeObject): Promise<Result> {
  const history = HISTORIES.get(live.kind);
  if (!history) throw new TaskFailure(`Cannot perform rollback on resource of kind ${live.kind}`);
  const { namespace, uid, name } = live.metadata;
  const address = { resource: await client.resource('apps/v1', history.kind), namespace };
  const [, previous] = (await findObjects(client, address, { labelSelector: podSelector(live) }))
    .filter((past) => objectsAt(past, 'metadata', 'ownerReferences').some((owner) => owner['uid'] === uid))
    .sort((a, b) => revisionOf(b) - revisionOf(a));
  if (!previous) {
    task.warn(`No rollout history found for resource ${namespace}/${name}`);
    return { changed: false };
  }
  const body = history.patch(previous, live);
  const resources = task.check
    ? live
    : await client.patch(addressOf(resource, live), history.type, body, FIELD_MANAGER);
  return { changed: true, method: 'patch', body, resources };
}

export default defineModule({
  name: 'kubernetes.core.k8s_rollback',
  summary: 'Take a Deployment or a DaemonSet back to its previous revision.',
  args: {
    ...kindArgs,
    kind: arg.str('Deployment or DaemonSet.', { required: true }),
    name: arg.str(kindArgs.name.description, { required: true }),
    ...selectorArgs,
    ...connectionArgs,
  },
  groups: ['k8s'],
  examples: [{ api_version: 'apps/v1', kind: 'Deployment', namespace: 'shop', name: 'web' }],
  plan: (args, host, task) =>
    planVisit(args, host, task, async (visit) => {
      const resource = await requireKind(visit.client, args.api_version, args.kind);
      const fields = [`metadata.name=${args.name}`, ...(args.field_selectors ?? [])];
      const query = selectorQuery({ ...args, field_selectors: fields });
      const found = findObjects(visit.client, { resource, namespace: args.namespace }, query);
      const results: Result[] = [];
      for (const live of await explained('retrieve requested object', found)) {
        results.push(await explained('roll back object', rollBack(visit, resource, live)));
      }
      return { changed: results.some(({ changed }) => changed), rollback_info: results };
    }),
});
