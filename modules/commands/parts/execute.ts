import { USE_TASK_PATH } from '../../../engine/host/commands.js';
import { arg, type ArgumentsOf, type Argv, type Host, type Plan, type Task } from '../../../engine/module/index.js';
import { detached, settled } from '../../../engine/module/jobs/detached.js';
import { reasonToSkip } from './guards.js';
import { commandResult, ENTER_FOLDER, NOT_RUN } from '../../../engine/module/jobs/outcome.js';
import { showing } from '../../../engine/module/programs.js';

/** The arguments that `command` and `shell` share. */
export const executionArgs = {
  cmd: arg.str('The command line.'),
  argv: arg.list(arg.str(''), 'The program and its arguments, as a list.'),
  chdir: arg.path('Folder to run in.'),
  creates: arg.path('Do not run if a path matches this pattern.'),
  removes: arg.path('Run only if a path matches this pattern.'),
  stdin: arg.str('Text for standard input.'),
  stdin_add_newline: arg.bool('End `stdin` with a newline.', { default: true }),
  strip_empty_ends: arg.bool('Drop the newlines that end the output.', { default: true }),
};

const DISRUPTING = /\b(restart|stop|reboot|shutdown|poweroff|halt|kill|killall|pkill)\b/;

/** A command line does not say what it does, so this goes by its words. */
export function disrupts({ cmd = '', argv = [] }: { cmd?: string; argv?: readonly string[] }): boolean {
  return [cmd, ...argv].some((text) => DISRUPTING.test(text));
}

const CHANGES_ACCOUNTS = /\b(usermod|userdel|groupmod|groupdel|groupmems|gpasswd|(add|del)(user|group))\b/;

/** Kept shells of become users would block such a command, or keep their old groups after it. */
export async function makeWayFor(words: Argv, host: Host): Promise<void> {
  if (words.some((text) => CHANGES_ACCOUNTS.test(text))) await host.releaseAccounts();
}

export const executionRules = {
  disrupts,
  freeForm: 'cmd',
  commandLine: ['creates', 'removes', 'chdir', 'executable', 'warn', 'stdin', 'stdin_add_newline', 'strip_empty_ends'],
  exclusive: [['cmd', 'argv']],
  requiredOneOf: [['cmd', 'argv']],
} as const;

// `exec` runs the real program even where the shell has a built-in of that name.
const LAUNCH = `${ENTER_FOLDER}\n${USE_TASK_PATH}\nexec "$@"`;

/** Plans running `argv`, which the result shows as `cmd`. */
export async function planExecution(
  { cmd, argv }: { cmd: string | Argv; argv: Argv },
  args: ArgumentsOf<typeof executionArgs>,
  host: Host,
  task: Task,
): Promise<Plan> {
  const idle = { ...NOT_RUN, cmd, rc: 0, changed: false };
  const [reason, entering] = await Promise.all([
    reasonToSkip(args, host),
    task.check && args.chdir ? host.run({ script: ENTER_FOLDER, args: [args.chdir] }) : undefined,
  ]);
  const wording = { cmd, argv, stripEnds: args.strip_empty_ends };
  if (entering?.rc) return { result: commandResult(wording, entering, new Date(), new Date()) };
  if (reason) {
    const msg = `${task.check ? 'Would' : 'Did'} not run command since '${reason.pattern}' ${reason.state}`;
    return settled(host, task, { ...idle, msg, stdout: `skipped, since ${reason.pattern} ${reason.state}` });
  }
  if (argv.length === 0 && !task.check) return { result: { ...idle, failed: true, rc: 256, msg: 'no command given' } };
  const stdin = args.stdin ? args.stdin + (args.stdin_add_newline ? '\n' : '') : undefined;
  const launch = { script: LAUNCH, args: [args.chdir ?? '', ...argv], stdin };
  const outcome = (args.creates ?? args.removes) === undefined ? { skipped: true } : { changed: true };
  return {
    predicted: { ...idle, ...outcome, msg: 'Command would have run if not in check mode' },
    detach: detached(host, task, launch, { wording }),
    async apply() {
      await makeWayFor(argv, host);
      const start = new Date();
      const output = await host.run({ ...launch, ...showing(task) });
      return commandResult(wording, output, start, new Date());
    },
  };
}
