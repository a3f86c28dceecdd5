import { arg, defineModule, TaskFailure } from '../../engine/module/index.js';
import { mustRun, plainWord } from '../../engine/module/programs.js';
import { packageLock } from './parts/lock.js';

export default defineModule({
  name: 'ansible.builtin.dpkg_selections',
  summary: 'Hold a Debian package at its version, or release it.',
  args: {
    name: arg.str('The package.', { required: true }),
    selection: arg.choice(['install', 'hold', 'deinstall', 'purge'], 'What dpkg should do with it.', {
      required: true,
    }),
  },
  examples: [{ name: 'kubelet', selection: 'hold' }],
  lock: packageLock,
  async plan({ name, selection }, host) {
    const { stdout } = await mustRun(host, ['dpkg', '--get-selections', plainWord(name, 'package')]);
    const before = stdout.split(/\s+/)[1];
    if (!before) throw new TaskFailure(`Failed to find package '${name}' to perform selection '${selection}'.`);
    const steps = before === selection ? [] : [{ argv: ['dpkg', '--set-selections'], stdin: `${name} ${selection}\n` }];
    return { result: { before, after: selection }, steps };
  },
});
