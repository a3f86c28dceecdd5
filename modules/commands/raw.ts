import { USE_TASK_PATH } from '../../engine/host/commands.js';
import { arg, defineModule } from '../../engine/module/index.js';
import { disrupts, executionRules, makeWayFor } from './parts/execute.js';
import { exitStatus } from '../../engine/module/jobs/outcome.js';
import { showing } from '../../engine/module/programs.js';

// Over SSH the line is the login shell's to read. sudo drops SSH_CONNECTION, and then it is sh's.
const LAUNCH = `${USE_TASK_PATH}
shell=\${1:-\${SSH_CONNECTION:+$SHELL}}; exec "\${shell:-/bin/sh}" -c "$2"`;

const unused = 'Has no effect, as in Ansible. Use `shell`.';

export default defineModule({
  name: 'ansible.builtin.raw',
  summary: 'Run a command line and return its output untouched.',
  notes: ['The command gets no terminal, so its lines end in `\\n` over SSH too.'],
  args: {
    cmd: arg.str('The command line.', { required: true }),
    executable: arg.str('The shell to use, in place of the login shell.'),
    chdir: arg.str(unused),
    creates: arg.str(unused),
    removes: arg.str(unused),
  },
  disrupts,
  freeForm: 'cmd',
  commandLine: executionRules.commandLine,
  examples: [{ cmd: 'uname -a' }],
  plan(args, host, task) {
    for (const name of ['chdir', 'creates', 'removes'] as const) {
      if (args[name]) task.warn(`The raw module does not act on '${name}'. The shell module does.`);
    }
    const shell = args.executable || (host.isLocal ? task.templates.services.settings.executable : '');
    const run = { script: LAUNCH, args: [shell, args.cmd] };
    return {
      predicted: { changed: false, skipped: true },
      async apply() {
        await makeWayFor([args.cmd], host);
        return exitStatus(await host.run({ ...run, ...showing(task) }));
      },
    };
  },
});
