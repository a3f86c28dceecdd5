import { containerNames, runInPod } from '../../engine/kube/streams/exec.js';
import { PODS } from '../../engine/kube/streams/socket.js';
import { arg, defineModule, PlayError } from '../../engine/module/index.js';
import { splitWords } from '../../engine/values/words.js';
import { connectionArgs } from './parts/connection.js';
import { podArgs } from './core/args.js';
import { explained, planVisit, requireObject } from './core/cluster.js';

export default defineModule({
  name: 'kubernetes.core.k8s_exec',
  summary: 'Run a command in a pod.',
  notes: ['As in Ansible, the command runs in a check too. Guard it with `when: not ansible_check_mode`.'],
  args: {
    ...podArgs,
    container: arg.str("The container. By default the pod's first."),
    command: arg.str('The command. It is split into words, and no shell reads it.', { required: true }),
    ...connectionArgs,
  },
  groups: ['k8s'],
  examples: [{ namespace: 'shop', pod: 'db-0', command: 'pg_isready' }],
  plan: (args, host, task) =>
    planVisit(args, host, task, async ({ client }) => {
      const pod = { namespace: args.namespace, name: args.pod };
      const command = splitWords(args.command);
      if (command.length === 0) throw new PlayError("'command' is empty.");
      const container = args.container || containerNames(await requireObject(client, { resource: PODS, ...pod }))[0];
      const output = await explained(`execute on pod ${args.pod}`, runInPod(client, { ...pod, container }, command));
      const msg = output.rc === 0 ? undefined : `The command exited with status ${output.rc}.`;
      return { changed: true, ...output, return_code: output.rc, msg };
    }),
});
