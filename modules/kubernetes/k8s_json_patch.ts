import { STATUS_CODES } from 'node:http';
import { differenceOf, hasChanged } from '../../engine/kube/compat/changes.js';
import { arg, defineModule, TaskFailure, toJs } from '../../engine/module/index.js';
import { connectionArgs } from './parts/connection.js';
import { hiddenArgs, kindArgs, waitArgs } from './core/args.js';
import { explained, lacksNamespace, namespaceRequired, planVisit, requireKind } from './core/cluster.js';
import { waitUntilReady } from './core/waiting.js';
import { FIELD_MANAGER } from './core/writes.js';
import { registerSecrets } from './parts/secrets.js';

export default defineModule({
  name: 'kubernetes.core.k8s_json_patch',
  summary: 'Change a Kubernetes object with JSON patch operations.',
  args: {
    ...kindArgs,
    kind: arg.str(kindArgs.kind.description, { required: true }),
    name: arg.str(kindArgs.name.description, { required: true }),
    patch: arg.list(arg.dict(''), 'Operations, each with `op`, `path` and perhaps `value`.', { required: true }),
    ...waitArgs,
    ...hiddenArgs,
    ...connectionArgs,
  },
  groups: ['k8s'],
  examples: [{ kind: 'ConfigMap', namespace: 'shop', name: 'web', patch: [{ op: 'remove', path: '/data/old' }] }],
  plan: (args, host, task) =>
    planVisit(args, host, task, async (visit) => {
      const { client, writing } = visit;
      const { kind, name, namespace } = args;
      const address = { resource: await requireKind(client, args.api_version, kind), name, namespace };
      if (lacksNamespace(address)) throw namespaceRequired('retrieve requested object', address.resource);
      const live = await explained('retrieve requested object', client.get(address));
      if (!live) {
        const msg = `${kind} ${name}: Failed to retrieve requested object: it does not exist (404 NotFound)`;
        throw new TaskFailure(msg, { error: 404, status: 404, reason: STATUS_CODES[404] });
      }
      const request = client.patch(address, 'json', toJs(args.patch), { ...writing, ...FIELD_MANAGER });
      const patched = await explained('patch existing object', request, { object: live, withStatus: true });
      const waited = args.wait && !task.check ? await waitUntilReady(visit, [address], args) : undefined;
      const after = waited?.objects[0] ?? patched;
      registerSecrets(task.templates, [live, after]);
      const diff = visit.show(differenceOf(live, after, args.hidden_fields));
      const result = { changed: hasChanged(live, after), result: after, diff, duration: waited?.duration };
      if (waited?.isMet === false) throw new TaskFailure('Resource update timed out', result);
      return result;
    }),
});
