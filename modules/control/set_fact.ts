import { arg, defineModule, TaskFailure } from '../../engine/module/index.js';
import { checkVariableName } from '../../engine/values/names.js';

export default defineModule({
  name: 'ansible.builtin.set_fact',
  summary: 'Set variables for the host, for the rest of the run.',
  notes: ['Every other argument is a variable to set.'],
  controllerOnly: true,
  takesOtherArgs: true,
  args: { cacheable: arg.bool('Also keep them as facts, in the fact cache if there is one.', { default: false }) },
  examples: [{ release: '{{ version }}-{{ build }}' }],
  plan({ cacheable }, _host, { otherArgs: variables }) {
    if (variables.size === 0)
      throw new TaskFailure('No key/value pairs provided, at least one is required for this action to succeed');
    for (const name of variables.keys()) checkVariableName(name);
    return { result: { ansible_facts: variables }, changesRun: { kind: 'set_fact', variables, cacheable } };
  },
});
