import { setTimeout as sleep } from 'node:timers/promises';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type Host,
  type Output,
  type Result,
  type Task,
  TaskFailure,
  Unreachable,
} from '../../engine/module/index.js';
import { pause, unlessLate } from '../../engine/module/polling.js';
import { toRepr } from '../../engine/values/python.js';
import { quoteWord } from '../../engine/values/words.js';

const args = {
  msg: arg.str('What logged-in users are told.', { default: 'Reboot initiated by Ansible' }),
  pre_reboot_delay: arg.int('Seconds until the reboot, rounded down to whole minutes.', { default: 0 }),
  post_reboot_delay: arg.int('Seconds to wait before looking for the host.', { default: 0 }),
  reboot_timeout: arg.int('Seconds to wait for a new boot, and then again for `test_command`.', {
    default: 600,
    aliases: ['reboot_timeout_sec'],
  }),
  connect_timeout: arg.int('Seconds that each attempt to reach the host may take.', {
    aliases: ['connect_timeout_sec'],
  }),
  test_command: arg.str('A command that succeeds once the host is ready.', { default: 'whoami' }),
  boot_time_command: arg.str('A command that prints something else after each boot.', {
    default: 'cat /proc/sys/kernel/random/boot_id',
  }),
  reboot_command: arg.str('The command that reboots, in place of `shutdown -r`.'),
  search_paths: arg.list(arg.str(''), 'Folders in which to look for that command.', {
    default: ['/sbin', '/bin', '/usr/sbin', '/usr/bin', '/usr/local/sbin'],
  }),
};

type Args = ArgumentsOf<typeof args>;

const RETRY_MS = 1000;
/** A connection to a host that has gone down may never close. */
const ATTEMPT_SECONDS = 30;

const FIND = `name=$1; shift
case $name in /*) printf %s "$name"; exit ;; esac
for folder; do [ -x "$folder/$name" ] && printf %s "$folder/$name" && exit; done`;

async function rebootLine({ reboot_command, search_paths, pre_reboot_delay, msg }: Args, host: Host): Promise<string> {
  const minutes = Math.floor(Math.max(0, pre_reboot_delay) / 60);
  const isBusyBox = (await host.identity()).userland === 'busybox';
  const line =
    reboot_command ?? (isBusyBox ? `reboot -d ${minutes * 60}` : `shutdown -r +${minutes} ${quoteWord(msg)}`);
  const [, program = '', rest] = /^\s*(\S*)([^]*)/.exec(line)!;
  const { stdout } = await host.run({ script: FIND, args: [program, ...search_paths] });
  if (!stdout)
    throw new TaskFailure(`Task failed: Unable to find command "${program}" in search paths: ${toRepr(search_paths)}`);
  return quoteWord(stdout) + rest;
}

/** `undefined` if the host is lost or does not answer in time. */
async function attempt(host: Host, line: string, seconds: number): Promise<Output | undefined> {
  try {
    return await unlessLate(host.run(['sh', '-c', line]), seconds);
  } catch (error) {
    if (error instanceof Unreachable) return undefined;
    throw error;
  }
}

/** Logs in afresh until `line` succeeds and prints anything but `stale`. Gives whether it did in time. */
async function waitFor(
  line: string,
  stale: string | undefined,
  wanted: Args,
  host: Host,
  task: Task,
): Promise<boolean> {
  const deadline = Date.now() + wanted.reboot_timeout * 1000;
  while (Date.now() < deadline) {
    const output = await attempt(host, line, wanted.connect_timeout || ATTEMPT_SECONDS);
    if (output?.rc === 0 && output.stdout !== stale && (stale === undefined || output.stdout !== '')) return true;
    await host.disconnect();
    await sleep(RETRY_MS, undefined, { signal: task.signal });
  }
  return false;
}

async function reboot(wanted: Args, host: Host, task: Task): Promise<Result> {
  const [line, boot] = await Promise.all([rebootLine(wanted, host), host.run(['sh', '-c', wanted.boot_time_command])]);
  if (boot.rc !== 0) {
    throw new TaskFailure(
      `reboot: failed to get host boot time info, rc: ${boot.rc}, stdout: ${boot.stdout}, stderr: ${boot.stderr}`,
      { reboot: false },
    );
  }
  const start = Date.now();
  const outcome = (rebooted: boolean): Result => ({ rebooted, elapsed: Math.floor((Date.now() - start) / 1000) });
  const started = await attempt(host, line, ATTEMPT_SECONDS);
  // A signal means that the shutdown got to the command before it could end.
  if (started && started.rc !== 0 && started.rc <= 128) {
    throw new TaskFailure(
      `Reboot command failed. Error was: '${started.stdout.trim()}, ${started.stderr.trim()}'`,
      outcome(false),
    );
  }
  task.progress('Waiting for the host to come back');
  await host.disconnect();
  await pause(Math.max(0, wanted.post_reboot_delay), task);
  const timedOut = (what: string): TaskFailure =>
    new TaskFailure(`Timed out waiting for ${what} (timeout=${wanted.reboot_timeout})`, outcome(true));
  if (!(await waitFor(wanted.boot_time_command, boot.stdout, wanted, host, task)))
    throw timedOut('last boot time check');
  if (!(await waitFor(wanted.test_command, undefined, wanted, host, task))) throw timedOut('post-reboot test command');
  return { changed: true, ...outcome(true) };
}

export default defineModule({
  name: 'ansible.builtin.reboot',
  summary: 'Reboot the host, and wait until it is back.',
  notes: ['Tested over real SSH with a script that drops the connection in place of `shutdown`.'],
  args,
  examples: [{ reboot_timeout: 900 }],
  disrupts: () => true,
  plan(wanted, host, task) {
    if (host.isLocal) {
      throw new TaskFailure('Running reboot with local connection would reboot the control node.', {
        elapsed: 0,
        rebooted: false,
      });
    }
    return { apply: () => reboot(wanted, host, task), predicted: { changed: true, elapsed: 0, rebooted: true } };
  },
});
