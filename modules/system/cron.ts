import { randomBytes } from 'node:crypto';
import { posix } from 'node:path';
import { codecOf, operand, planFile } from '../../engine/module/files/index.js';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type Host,
  type Step,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { jobNames, variableNames, withJob, withVariable } from './cron/table.js';
import { allLines, joinLines } from './parts/edit-lines.js';
import { admin, query } from './parts/admin.js';
import { checkOneLine, when } from './parts/text.js';

const args = {
  name: arg.str('Name of the job, or with `env` of the variable.', { required: true }),
  state: arg.choice(['absent', 'present'], 'Whether it should be in the table.', { default: 'present' }),
  job: arg.str("The command, or the variable's value.", { aliases: ['value'] }),
  user: arg.str('Whose table it is, or in a `cron_file` who runs the job.'),
  cron_file: arg.path("A file, relative to /etc/cron.d, to use in place of a user's table."),
  minute: arg.str('Minutes at which it runs.', { default: '*' }),
  hour: arg.str('Hours at which it runs.', { default: '*' }),
  day: arg.str('Days of the month on which it runs.', { default: '*', aliases: ['dom'] }),
  month: arg.str('Months in which it runs.', { default: '*' }),
  weekday: arg.str('Days of the week on which it runs.', { default: '*', aliases: ['dow'] }),
  special_time: arg.choice(
    ['annually', 'daily', 'hourly', 'monthly', 'reboot', 'weekly', 'yearly'],
    'A named schedule, in place of the five fields.',
  ),
  disabled: arg.bool('Keep the job as a comment.', { default: false }),
  env: arg.bool('Manage a variable, not a job.', { default: false }),
  insertafter: arg.str('The variable after which a new one goes.'),
  insertbefore: arg.str('The variable before which a new one goes.'),
  backup: arg.bool('Copy the old table to a file in /tmp, named in `backup_file`.', { default: false }),
};

type Args = ArgumentsOf<typeof args>;

function timeFields({ minute, hour, day, month, weekday }: Args): string {
  return [minute, hour, day, month, weekday].join(' ');
}

function pathOf({ cron_file }: Args): string | undefined {
  return cron_file ? posix.resolve('/etc/cron.d', cron_file) : undefined;
}

function problemWith(wanted: Args): string | undefined {
  if (pathOf(wanted) === '/etc/crontab') return 'Will not manage /etc/crontab via cron_file, see documentation.';
  if (wanted.special_time && timeFields(wanted) !== '* * * * *') {
    return 'You cannot combine special_time with any of the time or day/date parameters.';
  }
  if (wanted.env && wanted.name.includes(' ')) return 'Invalid name for environment variable';
  if (wanted.state === 'absent') return undefined;
  if (wanted.cron_file && !wanted.user && !wanted.env)
    return 'To use cron_file=... parameter you must specify user=... as well';
  if (wanted.job === undefined) return "You must specify 'job' to install a new cron job or variable";
  if ((wanted.insertafter || wanted.insertbefore) && !wanted.env) {
    return 'Insertafter and insertbefore parameters are valid only with env=yes';
  }
  return undefined;
}

function checkArguments(wanted: Args, task: Task): void {
  const problem = problemWith(wanted);
  if (problem) throw new TaskFailure(problem);
  checkOneLine({ ...wanted, job: undefined });
  if (/[\r\n]/.test(wanted.job?.trim() ?? '')) task.warn('Job should not contain line breaks');
  const file = posix.basename(wanted.cron_file ?? '');
  if (/[^\w-]/.test(file)) task.warn(`cron may ignore "${file}": use only letters, digits, underscores and hyphens.`);
}

function edited(lines: readonly string[], wanted: Args): readonly string[] {
  const { name } = wanted;
  const text = wanted.state === 'present' ? wanted.job!.replace(/^[\r\n]+|[\r\n]+$/g, '') : undefined;
  if (wanted.env) return withVariable(lines, name, text, wanted);
  const schedule = wanted.special_time ? `@${wanted.special_time}` : timeFields(wanted);
  const start = [schedule, ...when(Boolean(wanted.cron_file), wanted.user ?? '')].join(' ');
  return withJob(lines, name, text === undefined ? undefined : `${wanted.disabled ? '#' : ''}${start} ${text}`);
}

/** A user's table, or a file in /etc/cron.d. */
interface Table {
  readonly title: string;
  readonly content: Buffer;
  write(content: Buffer): Promise<readonly Step[]>;
}

async function openFile(path: string, host: Host, task: Task): Promise<Table> {
  return {
    title: path,
    content: (await host.readFile(path)) ?? Buffer.alloc(0),
    write: async (content) =>
      content.length === 0
        ? [['rm', '-f', operand(path)]]
        : (await planFile(host, task, { path, content, follow: true, mode: '0644' })).steps,
  };
}

async function openCrontab(user: string | undefined, host: Host): Promise<Table> {
  // Only root may name a user, even itself.
  const crontab = ['crontab', ...when(Boolean(user) && user !== (await host.identity()).user, '-u', user ?? '')];
  const { rc, bytes, stderr } = await query(host, [...crontab, '-l']);
  if (rc > 1) throw new TaskFailure(`Unable to read crontab: ${stderr}`);
  return {
    title: user ? `crontab for user "${user}"` : 'crontab',
    content: bytes,
    write: async (stdin) => [{ ...admin([...crontab, '-'], (output) => ({ msg: output.stderr })), stdin }],
  };
}

export default defineModule({
  name: 'ansible.builtin.cron',
  summary: "Keep a job or a variable in a user's crontab or in a file of /etc/cron.d.",
  args,
  exclusive: [['insertafter', 'insertbefore']],
  examples: [{ name: 'rotate logs', job: '/usr/local/bin/rotate', hour: '3', minute: '30' }],
  lock: (wanted) => pathOf(wanted) ?? 'crontab',
  async plan(wanted, host, task) {
    checkArguments(wanted, task);
    const { cron_file } = wanted;
    const path = pathOf(wanted);
    const table = await (path ? openFile(path, host, task) : openCrontab(wanted.user, host));
    const codec = await codecOf();
    const lines = edited(allLines(codec.decode(table.content)), wanted);
    const content = codec.encode(joinLines(lines));
    const result = { jobs: jobNames(lines), envs: variableNames(lines), cron_file };
    if (content.equals(table.content)) return { result };
    const backup_file = wanted.backup && !task.check ? `/tmp/crontab${randomBytes(4).toString('hex')}` : undefined;
    const backup = backup_file
      ? [{ script: 'umask 077; set -C; cat >"$1"', args: [backup_file], stdin: table.content }]
      : [];
    const headers = { before_header: table.title, after_header: table.title };
    return {
      result: { ...(path && content.length === 0 ? { cron_file, state: 'absent', diff: {} } : result), backup_file },
      diff: { before: table.content.toString(), after: content.toString(), ...headers },
      steps: [...backup, ...(await table.write(content))],
    };
  },
});
