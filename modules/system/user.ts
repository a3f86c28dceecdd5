import {
  defineModule,
  type Result,
  type Step,
  type Task,
  TaskFailure,
  type UserEntry,
} from '../../engine/module/index.js';
import { beforeAccountChange, checkFields, hasOnlyBusyBox, requireLinux } from './accounts/database.js';
import {
  type HomeState,
  makeHome,
  makeMissingHome,
  ownHome,
  readHome,
  readSshKey,
  sshKeySteps,
} from './accounts/home.js';
import { type UserArgs, userArgs } from './accounts/user-args.js';
import { type Account, readAccount } from './accounts/user-changes.js';
import { busyBoxTools, shadowTools, type UserTools } from './accounts/user-tools.js';

/** A crypt hash, or one of the marks that disable a password. */
const HASH = /^(\*+|!|\$[^:*!]+\$[^:*!]+|[./0-9A-Za-z]{13})$/;

function checkArguments(wanted: UserArgs, task: Task): void {
  const { name, password, comment, home, shell } = wanted;
  checkFields(name, { password, comment, home, shell });
  if (password && !HASH.test(password)) {
    task.warn(
      "The input password appears not to have been hashed. The 'password' argument must be encrypted for this module to work properly.",
    );
  }
  if (wanted.append && !wanted.groups) task.warn("'append' is set, but no 'groups' are specified.");
}

function refuseUnsupported(wanted: UserArgs, isBusyBox: boolean): void {
  if (!isBusyBox && !wanted.local) return;
  const given = (['umask', 'uid_min', 'uid_max'] as const).find((name) => wanted[name] !== undefined);
  if (given) throw new TaskFailure(`'${given}' can not be used with ${isBusyBox ? 'BusyBox' : "'local'"}`);
}

function accountSteps(wanted: UserArgs, account: Account, home: HomeState, tools: UserTools): Step[] {
  const { entry, changes } = account;
  if (wanted.state === 'absent') return entry ? tools.remove(wanted) : [];
  const lacksHome = wanted.create_home && !home.exists;
  if (entry) {
    return [...tools.modify(wanted, changes, entry), ...(lacksHome ? [makeMissingHome(wanted)] : [])];
  }
  // Older versions of useradd do not create the folders above a home.
  const needsParents = lacksHome && wanted.home !== undefined && !home.hasParent;
  return needsParents
    ? [makeHome(wanted), ...tools.create(wanted, account), ownHome(wanted)]
    : tools.create(wanted, account);
}

function describe(entry: UserEntry | undefined): Result {
  return entry
    ? { uid: entry.uid, group: entry.gid, comment: entry.comment, home: entry.home, shell: entry.shell }
    : {};
}

/** The arguments that Ansible repeats in its result. */
function echoed(wanted: UserArgs, exists: boolean): Result {
  const { name, state, force, remove, append, move_home, system, create_home } = wanted;
  if (state === 'absent') return exists ? { name, state, force, remove } : { name, state };
  return {
    name,
    state,
    ...(exists ? { append, move_home } : { system, create_home }),
    password: wanted.password === undefined ? undefined : 'NOT_LOGGING_PASSWORD',
    groups: wanted.groups?.join(','),
  };
}

export default defineModule({
  name: 'ansible.builtin.user',
  summary: 'Keep a Unix account present or absent, with its groups, password, home folder and SSH key.',
  notes: [
    "For Linux, with the shadow tools or BusyBox. BusyBox's account commands are tested with a script in their place.",
    'Passwords are set with `chpasswd`, so that no hash shows in the process list. Locking one also resets its age.',
    'A task that alters nothing is not changed. Ansible reports a change every time for `password_expire_account_disable`, and for `password_lock: false` with no password.',
  ],
  args: userArgs,
  examples: [
    { name: 'deploy', groups: ['sudo'], append: true, shell: '/bin/bash' },
    { name: 'former', state: 'absent', remove: true },
  ],
  lock: () => '/etc/passwd',
  async plan(wanted, host, task) {
    checkArguments(wanted, task);
    await requireLinux(host, 'user');
    const isKept = wanted.state === 'present';
    const readKey = (): ReturnType<typeof readSshKey> | undefined =>
      isKept && wanted.generate_ssh_key ? readSshKey(host, wanted) : undefined;
    const [account, home, key, isBusyBox] = await Promise.all([
      readAccount(host, wanted),
      readHome(host, wanted),
      readKey(),
      hasOnlyBusyBox(host),
    ]);
    refuseUnsupported(wanted, isBusyBox);
    // In a check, an earlier task may be the one that would make a new account's groups.
    if (isKept && account.missingGroup !== undefined && (account.entry || !task.check)) {
      throw new TaskFailure(`Group ${account.missingGroup} does not exist`);
    }
    const steps = [
      ...accountSteps(wanted, account, home, isBusyBox ? busyBoxTools : shadowTools),
      ...(key ? sshKeySteps(wanted, key, task) : []),
    ];
    if (steps.length > 0) await beforeAccountChange(host, task);
    const exists = account.entry !== undefined;
    if (task.check && exists !== isKept) return { steps };
    return {
      result: { ...echoed(wanted, exists), ...(isKept ? describe(account.entry) : {}), ...key?.result },
      steps,
      async observe() {
        const [after, newKey] = await Promise.all([host.user(wanted.name), readKey()]);
        return { ...describe(after), ...newKey?.result };
      },
      report(outputs) {
        const printed = key ? outputs.slice(0, -1) : outputs;
        const all = (stream: 'stdout' | 'stderr'): string | undefined =>
          printed.map((output) => output[stream]).join('') || undefined;
        return { stdout: all('stdout'), stderr: all('stderr') };
      },
    };
  },
});
