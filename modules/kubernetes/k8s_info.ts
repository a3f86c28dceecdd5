import { unless } from '../../engine/kube/client/errors.js';
import { hideFields } from '../../engine/kube/compat/changes.js';
import { findKind } from '../../engine/kube/compat/kinds.js';
import { arg, defineModule, TaskFailure } from '../../engine/module/index.js';
import { connectionArgs } from './parts/connection.js';
import { hiddenArgs, kindArgs, selectorArgs, waitArgs } from './core/args.js';
import { explained, findObjects, planVisit, selectorQuery } from './core/cluster.js';
import { waitUntilReady } from './core/waiting.js';
import { registerSecrets } from './parts/secrets.js';

export default defineModule({
  name: 'kubernetes.core.k8s_info',
  summary: 'Read Kubernetes objects.',
  notes: [
    'With `wait`, it also waits for an object to appear. If none does, `resources` is empty and the task succeeds.',
  ],
  args: {
    ...kindArgs,
    kind: arg.str(kindArgs.kind.description, { required: true }),
    ...selectorArgs,
    ...waitArgs,
    ...hiddenArgs,
    ...connectionArgs,
  },
  groups: ['k8s'],
  examples: [{ kind: 'Pod', namespace: 'shop', label_selectors: ['app=web'], wait: true }],
  plan: (args, host, task) =>
    planVisit(args, host, task, async (visit) => {
      const { api_version: apiVersion, kind, namespace } = args;
      const resource = await findKind(visit.client, apiVersion, kind);
      if (!resource) {
        const msg = `Failed to find API for resource with apiVersion "${apiVersion}" and kind "${kind}"`;
        return { api_found: false, resources: [], msg };
      }
      const [address, query] = [{ resource, namespace, name: args.name || undefined }, selectorQuery(args)];
      const action = 'retrieve requested object';
      const waited = args.wait ? await explained(action, waitUntilReady(visit, [address, query], args)) : undefined;
      const objects =
        waited?.objects ?? (await explained(action, unless([404], findObjects(visit.client, address, query)))) ?? [];
      if (waited?.isMet === false && objects.length > 0) {
        throw new TaskFailure(
          `Failed to gather information about ${kind}(s) even after waiting for ${args.wait_timeout} seconds`,
        );
      }
      registerSecrets(task.templates, objects);
      return { api_found: true, resources: objects.map((object) => hideFields(object, args.hidden_fields)) };
    }),
});
