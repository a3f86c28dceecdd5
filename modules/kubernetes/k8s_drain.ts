import { addressOf, type KubeClient } from '../../engine/kube/client/client.js';
import { hasStatus, unless } from '../../engine/kube/client/errors.js';
import { at, type KubeObject, objectsAt, textAt } from '../../engine/kube/objects.js';
import { PODS } from '../../engine/kube/streams/socket.js';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type JsonObject,
  messageOf,
  type Result,
  TaskFailure,
} from '../../engine/module/index.js';
import { noCheckMode } from '../../engine/module/programs.js';
import { connectionArgs } from './parts/connection.js';
import { sleepArgs } from './core/args.js';
import { explained, findObjects, planVisit, selectorQuery, type Visit } from './core/cluster.js';
import { nodeAddress, requireNode } from './core/nodes.js';
import { waitUntilGone } from './core/waiting.js';

const NAME = 'kubernetes.core.k8s_drain';

const drainArgs = {
  name: arg.str("The node's name.", { required: true }),
  state: arg.choice(['cordon', 'drain', 'uncordon'], 'A drain cordons the node, then removes its pods.', {
    default: 'drain',
  }),
  pod_selectors: arg.list(arg.str(''), 'Remove only pods whose labels meet all of these.', {
    aliases: ['label_selectors'],
  }),
  delete_options: arg.options(
    {
      force: arg.bool('Also remove pods that no controller will bring back.', { default: false }),
      ignore_daemonsets: arg.bool("Leave DaemonSets' pods, where they would stop the drain.", { default: false }),
      delete_emptydir_data: arg.bool('Also remove pods with an emptyDir, and lose its data.', { default: false }),
      disable_eviction: arg.bool('Delete pods, whatever their disruption budgets say.', { default: false }),
      terminate_grace_period: arg.int('Seconds that each pod gets to end.'),
      wait_timeout: arg.int('Seconds to wait for the pods to go; 0 is for ever. By default there is no wait.'),
      ...sleepArgs,
    },
    'How to remove pods.',
    { default: {} },
  ),
  ...connectionArgs,
};

type Args = ArgumentsOf<typeof drainArgs>;
type Options = Args['delete_options'];
type Sort = 'mirror' | 'removable' | 'storage' | 'unmanaged' | 'daemon';

function sortOf(pod: KubeObject): Sort {
  const owners = objectsAt(pod, 'metadata', 'ownerReferences');
  if (pod.metadata.annotations?.['kubernetes.io/config.mirror'] !== undefined) return 'mirror';
  if (['Succeeded', 'Failed'].includes(textAt(pod, 'status', 'phase') ?? '')) return 'removable';
  if (owners.some(({ kind }) => kind === 'DaemonSet')) return 'daemon';
  if (objectsAt(pod, 'spec', 'volumes').some((volume) => 'emptyDir' in volume)) return 'storage';
  return owners.length === 0 ? 'unmanaged' : 'removable';
}

function namesOf(pods: readonly KubeObject[]): string {
  return pods.map(({ metadata }) => `${metadata.namespace}/${metadata.name}`).join(',');
}

/** The pods to remove, unless some stand in the way. */
function chooseDoomed(pods: readonly KubeObject[], options: Options, { task }: Visit): KubeObject[] {
  const unmanaged = 'Pods not managed by ReplicationController, ReplicaSet, Job, DaemonSet or StatefulSet';
  const rules: [Sort, allowed: boolean, warning: string, refusal: string][] = [
    ['unmanaged', options.force, `Deleting ${unmanaged}`, `${unmanaged} (use option force set to yes)`],
    ['storage', options.delete_emptydir_data, 'Deleting Pods with local storage', 'Pods with local storage'],
    [
      'daemon',
      options.ignore_daemonsets,
      'Ignoring DaemonSet-managed Pods',
      'DaemonSet-managed Pods (use option ignore_daemonset set to yes)',
    ],
    ['mirror', true, 'Ignoring mirror Pods', ''],
  ];
  const met = rules
    .map(([sort, allowed, warning, refusal]) => ({
      allowed,
      warning,
      refusal,
      names: namesOf(pods.filter((pod) => sortOf(pod) === sort)),
    }))
    .filter(({ names }) => names);
  const refusals = met
    .filter(({ allowed }) => !allowed)
    .map(({ refusal, names }) => `cannot delete ${refusal}: ${names}.`);
  if (refusals.length > 0) throw new TaskFailure(`Pod deletion errors: ${refusals.join(' ')}`);
  for (const { warning, names } of met) task.warn(`${warning}: ${names}.`);
  return pods.filter((pod) => !['mirror', 'daemon'].includes(sortOf(pod)));
}

async function removePod(client: KubeClient, pod: KubeObject, options: Options): Promise<void> {
  const { name, namespace } = pod.metadata;
  const grace = options.terminate_grace_period;
  const deleteOptions: JsonObject = grace === undefined ? {} : { gracePeriodSeconds: grace };
  const address = { ...addressOf(PODS, pod), name };
  const eviction = {
    apiVersion: 'policy/v1',
    kind: 'Eviction',
    metadata: { name, namespace: namespace! },
    deleteOptions,
  };
  try {
    if (options.disable_eviction) await client.delete(address, deleteOptions);
    else await unless([404], client.create({ ...address, subresource: 'eviction' }, eviction));
  } catch (error) {
    const reason = hasStatus(error, 429) ? 'Too Many Requests: ' : '';
    throw new TaskFailure(`Failed to delete pod ${namespace}/${name} due to: ${reason}${messageOf(error)}`);
  }
}

function setCordon(client: KubeClient, name: string, unschedulable: boolean): Promise<KubeObject> {
  return explained('patch node', client.patch(nodeAddress(name), 'merge', { spec: { unschedulable } }));
}

/** Gives how many pods it removed. */
async function removePods(
  visit: Visit,
  { name, pod_selectors: labels, delete_options: options }: Args,
): Promise<number> {
  const query = selectorQuery({ label_selectors: labels, field_selectors: [`spec.nodeName=${name}`] });
  const pods = await explained('list pods', findObjects(visit.client, { resource: PODS }, query));
  const doomed = chooseDoomed(pods, options, visit);
  for (const pod of doomed) await removePod(visit.client, pod, options);
  if (options.wait_timeout !== undefined) {
    const timing = { ...options, wait_timeout: options.wait_timeout || Infinity };
    const { isMet } = await waitUntilGone(visit, [{ resource: PODS }, query], timing, doomed);
    if (!isMet) visit.task.warn('timeout reached while pods were still running.');
  }
  return doomed.length;
}

async function drain(visit: Visit, args: Args): Promise<Result> {
  const { client } = visit;
  const { name, state } = args;
  const cordoned = state !== 'uncordon';
  const changed = (at(await requireNode(client, name), 'spec', 'unschedulable') === true) !== cordoned;
  if (changed) await setCordon(client, name, cordoned);
  const said = `node ${name} ${changed ? '' : 'already '}marked ${cordoned ? 'un' : ''}schedulable.`;
  if (state !== 'drain') return { changed, result: said };
  const count = await removePods(visit, args).catch(async (error: unknown) => {
    if (changed) await setCordon(client, name, false);
    throw error;
  });
  return { changed: changed || count > 0, result: count > 0 ? `${said} ${count} Pod(s) deleted from node.` : said };
}

export default defineModule({
  name: NAME,
  summary: 'Cordon, drain or uncordon a node.',
  notes: ['A drain that fails uncordons a node that it had cordoned. A check skips the task.'],
  args: drainArgs,
  groups: ['k8s'],
  examples: [{ name: 'node-1', delete_options: { ignore_daemonsets: true, wait_timeout: 300 } }],
  plan: (args, host, task) =>
    task.check ? { result: noCheckMode(NAME) } : planVisit(args, host, task, (visit) => drain(visit, args)),
});
