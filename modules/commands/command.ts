import { arg, defineModule } from '../../engine/module/index.js';
import { splitWords } from '../../engine/values/words.js';
import { executionArgs, executionRules, planExecution } from './parts/execute.js';

export default defineModule({
  name: 'ansible.builtin.command',
  summary: 'Run a program, without a shell.',
  notes: [
    '`start` and `end` are read from the clock of the controller.',
    'A program that signal N ends has `rc` 128 + N, where Ansible gives -N.',
  ],
  args: {
    ...executionArgs,
    expand_argument_vars: arg.bool('Expand `~` and `$NAME` in the arguments.', { default: true }),
    executable: arg.str('Has no effect, and gives a warning, as in Ansible. Use `shell`.'),
  },
  ...executionRules,
  examples: [{ cmd: 'make install', chdir: '/usr/src/app', creates: '/usr/local/bin/app' }],
  async plan(args, host, task) {
    if (args.executable) task.warn(`The command module takes no 'executable'. Not using '${args.executable}'.`);
    const cmd = args.argv ?? splitWords(args.cmd ?? '');
    const argv = args.expand_argument_vars ? await Promise.all(cmd.map((word) => host.expandPath(word))) : cmd;
    return planExecution({ cmd, argv }, args, host, task);
  },
});
