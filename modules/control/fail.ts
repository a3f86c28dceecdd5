import { arg, defineModule } from '../../engine/module/index.js';

export default defineModule({
  name: 'ansible.builtin.fail',
  summary: 'Fail the host, with a message.',
  controllerOnly: true,
  args: { msg: arg.raw('Why it fails.', { default: 'Failed as requested from task' }) },
  examples: [{ msg: 'This role needs Debian 12 or later.' }],
  plan: ({ msg }) => ({ result: { failed: true, msg } }),
});
