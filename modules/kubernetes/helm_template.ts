import { arg, defineModule } from '../../engine/module/index.js';
import { rehearsed } from '../../engine/module/programs.js';
import { chartArgs, chartFlags, givenValues, valuesInput } from './helm/chart.js';
import { binaryArgs, withHelm } from './helm/program.js';

export default defineModule({
  name: 'kubernetes.core.helm_template',
  summary: "Render a Helm chart on the task's host.",
  notes: ['As in Ansible, the task is always changed, and a check renders nothing.'],
  args: {
    ...chartArgs,
    chart_ref: arg.path(chartArgs.chart_ref.description, { required: true }),
    release_name: arg.str("The release's name.", { aliases: ['name'] }),
    release_namespace: arg.str("The release's namespace."),
    include_crds: arg.bool("Include the chart's CustomResourceDefinitions.", { default: false }),
    show_only: arg.list(arg.str(''), 'Render only these templates.', { default: [] }),
    output_dir: arg.path('A folder to write to, in place of `stdout`.'),
    insecure_registry: arg.bool("Do not check the repository's certificate.", { default: false }),
    ...binaryArgs,
  },
  groups: ['helm'],
  examples: [{ chart_ref: './charts/shop', release_values: { replicas: 3 } }],
  plan: (args, host, task) =>
    rehearsed(task, () =>
      withHelm(args, host, task, async (helm) => {
        const { values, set, stdin } = valuesInput(args, await givenValues(host, args), task);
        const flags = {
          ...chartFlags(args),
          values,
          set,
          namespace: args.release_namespace,
          'dependency-update': args.dependency_update,
          'no-hooks': args.disable_hook,
          'include-crds': args.include_crds,
          'show-only': args.show_only,
          'output-dir': args.output_dir,
          'insecure-skip-tls-verify': args.insecure_registry,
        };
        const call = {
          verb: 'template',
          flags,
          operands: [...(args.release_name ? [args.release_name] : []), args.chart_ref],
          stdin,
        };
        if (task.check) return { changed: true, rc: 0, command: helm.commandOf(call), stdout: '', stderr: '' };
        if (args.update_repo_cache) await helm.run({ verb: 'repo update' });
        return { changed: true, rc: 0, ...(await helm.run(call)) };
      }),
    ),
});
