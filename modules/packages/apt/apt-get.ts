import { type Argv, type Host, type Result, type Task, TaskFailure } from '../../../engine/module/index.js';
import { commandLine, ENGLISH, flags, showing } from '../../../engine/module/programs.js';
import type { AptArgs } from './args.js';

// Every Debian has this locale. Packages' scripts take their encoding from it.
const QUIET = { ...ENGLISH, LC_ALL: 'C.UTF-8', DEBIAN_FRONTEND: 'noninteractive', DEBIAN_PRIORITY: 'critical' };
const NOTHING_DONE = /^0 upgraded, 0 newly installed, 0 to remove and \d+ not upgraded\.\n(?!\d+ not fully)/m;

// If play is killed outright, the saved file is still there, and the next run puts it back.
const UNDER_POLICY = `policy=/usr/sbin/policy-rc.d saved=/usr/sbin/policy-rc.d.play-saved
if [ -e $policy ] || [ -L $policy ]; then grep -qs '^# Set by play' $policy || mv $policy $saved || exit; fi
trap 'rm -f $policy; if [ -e $saved ] || [ -L $saved ]; then mv $saved $policy; fi' EXIT; trap 'exit 143' HUP INT TERM
printf '#!/bin/sh\\n# Set by play\\nexit %s\\n' "$1" >$policy && chmod 755 $policy || exit
shift; "$@"`;

function options(args: AptArgs, check: boolean): string[] {
  const settings = [
    ...args.dpkg_options
      .split(',')
      .filter(Boolean)
      .map((option) => `Dpkg::Options::=--${option.trim()}`),
    `DPkg::Lock::Timeout=${args.lock_timeout}`,
    ...(args.install_recommends === undefined ? [] : [`APT::Install-Recommends=${args.install_recommends}`]),
  ];
  return [
    '-y',
    ...settings.flatMap((setting) => ['-o', setting]),
    ...(args.default_release ? ['-t', args.default_release] : []),
    ...flags({
      '--simulate': check,
      '--force-yes': args.force,
      '--purge': args.purge && (args.state === 'absent' || args.autoremove),
      '--auto-remove': args.autoremove,
      '--no-remove': args.fail_on_autoremove && args.state !== 'absent',
      '--only-upgrade': args.only_upgrade,
      '--fix-broken': args.state === 'fixed',
      '--allow-unauthenticated': args.allow_unauthenticated,
      '--allow-downgrades': args.allow_downgrade,
      '--allow-change-held-packages': args.allow_change_held_packages,
    }),
  ];
}

export interface AptOutcome extends Result {
  readonly changed: boolean;
  readonly stdout: string;
}

/** Runs apt-get, or has it simulate in a check. `known` goes in the result of a failure. */
export async function aptGet(
  words: Argv,
  args: AptArgs,
  host: Host,
  task: Task,
  known: Result = {},
): Promise<AptOutcome> {
  const argv = ['/usr/bin/apt-get', ...options(args, task.check), ...words];
  const policy = task.check ? undefined : args.policy_rc_d;
  const command = policy === undefined ? { argv } : { script: UNDER_POLICY, args: [`${policy}`, ...argv] };
  const { rc, stdout, stderr } = await host.run({ ...command, env: QUIET, ...showing(task) });
  if (rc !== 0) {
    const gone = /Package '(.*)' has no installation candidate/.exec(stderr)?.[1];
    if (gone && !stdout.includes('is a virtual package')) throw noSuchPackage(gone);
    throw new TaskFailure(`'${commandLine(argv)}' failed: ${stderr}`, { ...known, rc, stdout, stderr });
  }
  const summary = /^(?:[^]*?Reading state information.*\n)?([^]*?^\d+ upgraded.*)/m.exec(stdout)?.[1] ?? stdout;
  return { changed: !NOTHING_DONE.test(stdout), stdout, stderr, diff: task.diff ? { prepared: summary } : {} };
}

export function noSuchPackage(name: string): TaskFailure {
  const hint = 'If the name is right, the package lists may be old: set update_cache: true.';
  return new TaskFailure(`No package matching '${name}' is available`, {}, { hint });
}
