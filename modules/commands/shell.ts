import { arg, defineModule } from '../../engine/module/index.js';
import { executionArgs, executionRules, planExecution } from './parts/execute.js';
import { commandLine } from '../../engine/module/programs.js';
import { hostShell } from '../../engine/module/scratch.js';

export default defineModule({
  name: 'ansible.builtin.shell',
  summary: 'Run a command line in a shell.',
  args: {
    ...executionArgs,
    executable: arg.path('The shell to use, in place of `ansible_shell_executable` or `/bin/sh`.'),
  },
  ...executionRules,
  examples: [{ cmd: 'set -o pipefail; dmesg | tail -n 1', executable: '/bin/bash' }],
  async plan(args, host, task) {
    const line = args.argv ? commandLine(args.argv) : (args.cmd ?? '');
    const argv = line ? [args.executable || (await hostShell(task)), '-c', line] : [];
    return planExecution({ cmd: args.argv ?? line, argv }, args, host, task);
  },
});
