import { type KubeClient, pathOf } from '../../engine/kube/client/client.js';
import { ApiError } from '../../engine/kube/client/errors.js';
import type { KubeObject } from '../../engine/kube/objects.js';
import { containerNames } from '../../engine/kube/streams/exec.js';
import { PODS } from '../../engine/kube/streams/socket.js';
import { arg, type ArgumentsOf, defineModule, PlayError, TaskFailure } from '../../engine/module/index.js';
import { connectionArgs } from './parts/connection.js';
import { kindArgs, labelArgs } from './core/args.js';
import { planVisit, requireKind, requireObject } from './core/cluster.js';
import { podsOf, selectedPods } from './core/pods.js';

const logArgs = {
  ...kindArgs,
  kind: arg.str('Pod, or a kind that selects pods, whose first is read.', { default: 'Pod' }),
  ...labelArgs,
  container: arg.str('The container, if the pod has several.'),
  all_containers: arg.bool("Join the logs of all of the pod's containers."),
  previous: arg.bool("Read the log of the container's previous run.", { default: false }),
  since_seconds: arg.str('Only lines from this many seconds back.'),
  tail_lines: arg.int('Only this many last lines.'),
  ...connectionArgs,
};

type Args = ArgumentsOf<typeof logArgs>;

async function findPods(client: KubeClient, { name, namespace, ...args }: Args): Promise<KubeObject[]> {
  if (!namespace) throw new PlayError("'namespace' is required to read a log.");
  if (args.label_selectors?.length) return selectedPods(client, namespace, args.label_selectors.join(','));
  if (!name) throw new PlayError('name must be provided for resources that do not support labels');
  const resource = await requireKind(client, args.api_version, args.kind);
  return podsOf(client, await requireObject(client, { resource, namespace, name }));
}

async function readLog(
  client: KubeClient,
  pod: KubeObject,
  container: string | undefined,
  args: Args,
): Promise<string> {
  const { name, namespace } = pod.metadata;
  const path = pathOf({ resource: PODS, namespace, name, subresource: 'log' });
  const query = {
    container,
    previous: args.previous,
    sinceSeconds: args.since_seconds || undefined,
    tailLines: args.tail_lines,
  };
  try {
    return (await client.send({ path, query, accept: '*/*' })).text;
  } catch (error) {
    throw error instanceof ApiError
      ? new TaskFailure(`Unable to retrieve log from Pod due to: ${error.message}`)
      : error;
  }
}

export default defineModule({
  name: 'kubernetes.core.k8s_log',
  summary: "Read a pod's log.",
  args: logArgs,
  groups: ['k8s'],
  exclusive: [['container', 'all_containers']],
  examples: [{ namespace: 'shop', label_selectors: ['app=web'], tail_lines: 50 }],
  plan: (args, host, task) =>
    planVisit(args, host, task, async ({ client }) => {
      const pod = (await findPods(client, args))[0]!;
      const containers = args.all_containers ? containerNames(pod) : [args.container];
      const log = (await Promise.all(containers.map((container) => readLog(client, pod, container, args)))).join('');
      return { log, log_lines: log.split('\n') };
    }),
});
