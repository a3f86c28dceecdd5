import { type KubeObject } from '../../engine/kube/objects.js';
import { mergePatch } from '../../engine/kube/shape.js';
import { arg, defineModule, type JsonObject, type Result, toJs, toValue } from '../../engine/module/index.js';
import { connectionArgs } from './parts/connection.js';
import { definitionArgs, writeArgs } from './core/args.js';
import { combined, planVisit } from './core/cluster.js';
import { loadDefinitions } from './core/sources.js';
import { ensureState } from './core/states.js';

const NO_WAIT = { wait: false, wait_timeout: 0, wait_sleep: 0, wait_condition: undefined };

export default defineModule({
  name: 'kubernetes.core.k8s_service',
  summary: 'Keep a Kubernetes Service present or absent.',
  notes: [
    'The arguments beat the definition.',
    'A `type`, `selector` or `ports` that the task leaves out is cleared on the Service.',
  ],
  args: {
    state: arg.choice(['present', 'absent'], 'Whether it should exist.', { default: 'present' }),
    name: arg.str("The Service's name.", { required: true }),
    namespace: arg.str("The Service's namespace.", { required: true }),
    type: arg.choice(['NodePort', 'ClusterIP', 'LoadBalancer', 'ExternalName'], 'How it is reached.'),
    selector: arg.dict("Its pods' labels."),
    ports: arg.list(arg.dict(''), 'Its ports, as in `spec.ports`.'),
    ...definitionArgs,
    ...writeArgs,
    merge_type: arg.list(arg.choice(['merge', 'strategic-merge'], ''), 'The kinds of patch to try.'),
    ...connectionArgs,
  },
  groups: ['k8s'],
  exclusive: [
    ['resource_definition', 'src'],
    ['merge_type', 'apply'],
  ],
  examples: [{ name: 'web', namespace: 'shop', selector: { app: 'web' }, ports: [{ port: 80 }] }],
  plan: (args, host, task) =>
    planVisit(args, host, task, async (visit) => {
      const { name, namespace, type, selector, ports } = args;
      const given = toJs(toValue({ metadata: { name, namespace }, spec: { type, selector, ports } }));
      const results: Result[] = [];
      for (const object of await loadDefinitions({ ...args, kind: 'Service', api_version: 'v1' }, host, task)) {
        const merged = mergePatch(object, given) as KubeObject;
        const service: KubeObject = {
          ...merged,
          spec: { type: null, selector: null, ports: null, ...(merged['spec'] as JsonObject) },
        };
        results.push(await ensureState(visit, service, { ...args, ...NO_WAIT }));
      }
      return combined(results);
    }),
});
