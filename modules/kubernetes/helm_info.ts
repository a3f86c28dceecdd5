import { parseDefinitions } from '../../engine/kube/compat/definitions.js';
import type { KubeObject } from '../../engine/kube/objects.js';
import { arg, defineModule } from '../../engine/module/index.js';
import { helmArgs, releaseArgs, withHelm } from './helm/program.js';
import { getPart, STATES, statusOf } from './helm/status.js';
import { registerSecrets } from './parts/secrets.js';

export default defineModule({
  name: 'kubernetes.core.helm_info',
  summary: "Read a Helm release's status, values and objects.",
  args: {
    ...releaseArgs,
    release_state: arg.list(
      arg.choice([...STATES, 'superseded', 'all'], ''),
      'The states that count. By default deployed and failed.',
      { default: [] },
    ),
    get_all_values: arg.bool("Include the chart's own values.", { default: false }),
    ...helmArgs,
  },
  groups: ['helm'],
  examples: [{ name: 'shop', release_namespace: 'shop' }],
  plan: (args, host, task) =>
    withHelm(args, host, task, async (helm) => {
      const given = args.release_state;
      const states = given.includes('all') ? STATES : given.length > 0 ? given : ['deployed', 'failed'];
      const status = await statusOf(helm, args, states, { allValues: args.get_all_values });
      if (!status) return {};
      const texts = await Promise.all(['notes', 'manifest', 'hooks'].map((part) => getPart(helm, args, part)));
      const [manifest, hooks] = texts.slice(1).map((text) => parseDefinitions('<helm get>', text));
      registerSecrets(task.templates, [...manifest!, ...hooks!] as KubeObject[]);
      return { result: { status: { ...status, notes: texts[0], manifest, hooks } } };
    }),
});
