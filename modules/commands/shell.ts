import { arg, defineModule } from '../../engine/module/index.js';
import { executionArgs, executionRules, planExecution } from './parts/execute.js';
import { commandLine } from '../../engine/module/programs.js';

export default defineModule({
  name: 'ansible.builtin.shell',
  summary: 'Run a command line in a shell.',
  args: { ...executionArgs, executable: arg.path('The shell to use, in place of `/bin/sh`.') },
  ...executionRules,
  examples: [{ cmd: 'set -o pipefail; dmesg | tail -n 1', executable: '/bin/bash' }],
  plan(args, host, task) {
    const line = args.argv ? commandLine(args.argv) : (args.cmd ?? '');
    const argv = line.trim() ? [args.executable || '/bin/sh', '-c', line] : [];
    return planExecution({ cmd: args.argv ?? line, argv }, args, host, task);
  },
});
