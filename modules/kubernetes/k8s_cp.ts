import { type Container, containerNames } from '../../engine/kube/streams/exec.js';
import { PODS } from '../../engine/kube/streams/socket.js';
import { arg, type ArgumentsOf, defineModule, TaskFailure } from '../../engine/module/index.js';
import { findFile } from '../../engine/template/index.js';
import { connectionArgs } from './parts/connection.js';
import { podArgs } from './core/args.js';
import { explained, planVisit, requireObject, type Visit } from './core/cluster.js';
import { contentToPod, pathFromPod, pathToPod } from './core/copying.js';

const copyArgs = {
  ...podArgs,
  container: arg.str('The container, if the pod has several.'),
  state: arg.choice(['to_pod', 'from_pod'], 'Which way to copy.', { default: 'to_pod' }),
  remote_path: arg.str('The file or folder in the pod.', { required: true }),
  local_path: arg.path("The file or folder on the task's host."),
  content: arg.str('Text to write to `remote_path`, in place of `local_path`.'),
  no_preserve: arg.bool('Do not keep owners and permissions in the pod.', { default: false }),
  ...connectionArgs,
};

type Args = ArgumentsOf<typeof copyArgs>;

async function containerOf({ client }: Visit, { namespace, pod: name, container }: Args): Promise<Container> {
  const names = containerNames(await requireObject(client, { resource: PODS, namespace, name }));
  if (container && !names.includes(container)) throw new TaskFailure(`Pod has no container ${container}`);
  if (!container && names.length > 1)
    throw new TaskFailure("Pod contains more than 1 container, option 'container' should be set");
  return { namespace, name, container };
}

/** Gives the words of the result. */
async function copy(visit: Visit, args: Args): Promise<string> {
  const { host, task } = visit;
  const { remote_path: remote, local_path: local = '', content } = args;
  const pod = await containerOf(visit, args);
  if (args.state === 'from_pod') {
    if (!task.check) await pathFromPod(visit, pod, remote, local);
    return `${remote} successfully copied locally into ${local}`;
  }
  if (content !== undefined) {
    if (!task.check) await contentToPod(visit, pod, content, remote);
    return `Content successfully copied into ${remote} on remote Pod`;
  }
  const from = (host.isLocal && findFile(local, 'files', task.templates)) || local;
  const stat = await host.stat(from, { follow: true });
  if (!stat) throw new TaskFailure(`${local} does not exist in local filesystem`);
  if (!task.check) await pathToPod(visit, pod, { from, stat, to: remote, preserve: !args.no_preserve });
  return `${local} successfully copied into remote Pod into ${remote}`;
}

export default defineModule({
  name: 'kubernetes.core.k8s_cp',
  summary: 'Copy files and folders to or from a pod.',
  notes: [
    'The container needs `sh` and `tar`. Copying to it needs Kubernetes 1.30 or later. The task is always changed.',
  ],
  args: copyArgs,
  groups: ['k8s'],
  exclusive: [['local_path', 'content']],
  requiredOneOf: [['local_path', 'content']],
  requiredIf: [['state', 'from_pod', ['local_path']]],
  examples: [
    { namespace: 'shop', pod: 'db-0', remote_path: '/tmp/dump.sql', local_path: 'dump.sql', state: 'from_pod' },
  ],
  plan: (args, host, task) =>
    planVisit(args, host, task, async (visit) => ({
      changed: true,
      result: await explained('copy object', copy(visit, args)),
    })),
});
