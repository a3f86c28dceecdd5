import { arg, defineModule, TaskFailure } from '../../engine/module/index.js';

export default defineModule({
  name: 'ansible.builtin.ping',
  summary: 'Check that the host can be logged in to and has a working shell.',
  args: { data: arg.str('What to answer. `crash` makes the task fail.', { default: 'pong' }) },
  examples: [{}],
  async plan({ data }, host) {
    const { rc, stderr } = await host.run({ script: ':' });
    if (rc !== 0) throw new TaskFailure(stderr, { rc });
    if (data === 'crash') throw new TaskFailure('Task failed: Module failed: boom');
    return { result: { ping: data } };
  },
});
