import { basename } from 'node:path';
import { USE_TASK_PATH } from '../../engine/host/commands.js';
import { arg, defineModule, TaskFailure } from '../../engine/module/index.js';
import { fileSource, findSource } from '../../engine/module/files/source.js';
import { splitWords } from '../../engine/values/words.js';
import { detached, settled } from '../../engine/module/jobs/detached.js';
import { executionRules } from './parts/execute.js';
import { reasonToSkip } from './parts/guards.js';
import { exitStatus } from '../../engine/module/jobs/outcome.js';
import { commandLine, showing } from '../../engine/module/programs.js';
import { hostShell, IN_SCRATCH, scratchRoot } from '../../engine/module/scratch.js';

// A lost connection looks like the end of the input, and half a script must not run.
const RUN = `${IN_SCRATCH}
cat >"$scratch/$1" && [ $(wc -c <"$scratch/$1") -eq "$4" ] && chmod u+x "$scratch/$1" || exit
[ -z "$2" ] || cd "$2" || exit
(${USE_TASK_PATH}; exec "$5" -c "$3" "$scratch/$1")`;

export default defineModule({
  name: 'ansible.builtin.script',
  summary: 'Send a script from the project to the host and run it.',
  args: {
    cmd: arg.str('The script, looked for in `files/`, and then its arguments.', { required: true }),
    chdir: arg.path('Absolute path of the folder to run in.'),
    creates: arg.path('Do not run if this path exists.'),
    removes: arg.path('Run only if this path exists.'),
    executable: arg.str('The interpreter, with any options.'),
    decrypt: arg.bool('Decrypt a vaulted script.', { default: true }),
  },
  freeForm: 'cmd',
  commandLine: executionRules.commandLine,
  examples: [{ cmd: 'setup.sh --quiet', creates: '/etc/app.conf' }],
  async plan({ cmd, chdir = '', creates, removes, executable = '', decrypt }, host, task) {
    const reason = await reasonToSkip({ creates, removes }, host);
    if (reason) {
      const msg = `${reason.pattern} ${reason.state}, matching ${reason.guard} option`;
      return { ...settled(host, task, { changed: false, skipped: true, msg }), isSkipFinal: true };
    }
    if (chdir && !chdir.startsWith('/')) {
      throw new TaskFailure(`chdir ${chdir} must be an absolute path for a Unix-aware remote node`);
    }
    const [name = '', ...words] = splitWords(cmd);
    const { path, stat } = findSource(name, 'files', task);
    const source = await fileSource(path, stat, task, { decrypt, hold: true });
    // The arguments are a shell's to read, as in Ansible: `$HOME` expands and `>` redirects.
    const rest = cmd.trimStart().startsWith(name) ? cmd.trimStart().slice(name.length) : ` ${commandLine(words)}`;
    const line = `${executable} "$0"${rest}`;
    const run = {
      script: RUN,
      args: [await scratchRoot(host, task), basename(path), chdir, line, `${source.size}`, await hostShell(task)],
      stdin: source.input(task),
    };
    const unknowable = { changed: false, skipped: true, msg: 'Check mode is not supported for this task.' };
    return {
      predicted: creates || removes ? { changed: true } : unknowable,
      isSkipFinal: true,
      apply: async () => exitStatus(await host.run({ ...run, ...showing(task) })),
      detach: detached(host, task, run),
    };
  },
});
