import { arg, defineModule } from '../../engine/module/index.js';
import { resolve } from '../../engine/template/index.js';
import { checkVariableName } from '../../engine/values/names.js';

export default defineModule({
  name: 'ansible.builtin.set_stats',
  summary: 'Add figures of your own to the recap, which `show_custom_stats` prints.',
  controllerOnly: true,
  args: {
    data: arg.dict('The figures, by name.', { required: true }),
    per_host: arg.bool('Keep them for this host, not for the whole run.', { default: false }),
    aggregate: arg.bool('Add to an earlier figure of the same name, rather than replace it.', { default: true }),
  },
  examples: [{ data: { packages_upgraded: 3 } }],
  async plan({ data: written, per_host: perHost, aggregate }, _host, task) {
    const named = [...written].map(
      async ([name, value]) => [checkVariableName(await resolve(name, task.templates)), value] as const,
    );
    const data = new Map(await Promise.all(named));
    return {
      result: { ansible_stats: { data, per_host: perHost, aggregate } },
      changesRun: { kind: 'set_stats', data, perHost, aggregate },
    };
  },
});
