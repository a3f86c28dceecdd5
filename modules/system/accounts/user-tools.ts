import type { Argv, Output, Result, Step, UserEntry } from '../../../engine/module/index.js';
import { admin } from '../parts/admin.js';
import { flag, when } from '../parts/text.js';
import { setFields } from './database.js';
import type { UserArgs } from './user-args.js';
import { type Account, expiryDate, type UserChanges } from './user-changes.js';

/** The commands with which one kind of host manages accounts. */
export interface UserTools {
  create(wanted: UserArgs, account: Account): Step[];
  modify(wanted: UserArgs, changes: UserChanges, before: UserEntry): Step[];
  remove(wanted: UserArgs): Step[];
}

export function failureOf(name: string): (output: Output) => Result {
  return ({ rc, stderr }) => ({ name, msg: stderr, rc });
}

/** Runs a program with the account's name last. */
function tool({ name }: UserArgs, ...argv: Argv): Step {
  return admin([...argv, name], failureOf(name));
}

function toolIfNeeded(wanted: UserArgs, program: string, flags: Argv): Step[] {
  return flags.length > 0 ? [tool(wanted, program, ...flags)] : [];
}

/** `usermod -p` would show the hash in the process list. */
function setPassword({ name }: UserArgs, hash: string | undefined): Step[] {
  return hash === undefined ? [] : [{ ...admin(['chpasswd', '-e'], failureOf(name)), stdin: `${name}:${hash}\n` }];
}

function commonFlags(wanted: UserArgs, changes: UserChanges): string[] {
  return [
    ...flag('-u', changes.uid),
    ...when(wanted.non_unique && changes.uid !== undefined, '-o'),
    ...flag('-g', wanted.local ? changes.group?.name : changes.group?.gid),
    ...flag('-c', changes.comment),
    ...flag('-d', changes.home),
    ...flag('-s', changes.shell),
  ];
}

function passwordSteps(wanted: UserArgs, changes: UserChanges): Step[] {
  return [
    ...setPassword(wanted, changes.hash),
    ...toolIfNeeded(wanted, 'chage', [
      ...flag('-m', changes.minDays),
      ...flag('-M', changes.maxDays),
      ...flag('-W', changes.warnDays),
      ...flag('-I', changes.inactive),
      ...flag('-E', changes.expires === -1 ? -1 : expiryDate(changes.expires)),
    ]),
  ];
}

function localMemberships({ name }: UserArgs, { join, leave }: UserChanges): Step[] {
  const edit = (option: string, group: string): Step => admin(['lgroupmod', option, name, group], failureOf(name));
  return [...join.map((group) => edit('-M', group)), ...leave.map((group) => edit('-m', group))];
}

function override(setting: string, value: string | number | undefined): string[] {
  return when(value !== undefined, '-K', `${setting}=${value}`);
}

/** The shadow tools, or with `local` their libuser twins. */
export const shadowTools: UserTools = {
  create(wanted, { changes, hasNamesake }) {
    const { local, create_home } = wanted;
    const home = [...when(!local, '-m'), ...flag('-k', wanted.skeleton), ...override('UMASK', wanted.umask)];
    const flags = [
      ...commonFlags(wanted, changes),
      ...when(hasNamesake && !changes.group, local ? '-n' : '-N'),
      ...when(!local && changes.groups.length > 0, '-G', changes.groups.join(',')),
      ...(create_home ? home : ['-M']),
      ...when(wanted.system, '-r'),
      ...flag('-Z', wanted.seuser),
      ...override('UID_MIN', wanted.uid_min),
      ...override('UID_MAX', wanted.uid_max),
    ];
    return [
      tool(wanted, local ? 'luseradd' : 'useradd', ...flags),
      ...(local ? localMemberships(wanted, changes) : []),
      ...passwordSteps(wanted, changes),
    ];
  },

  modify(wanted, changes) {
    const { local } = wanted;
    const regroups = !local && changes.join.length + changes.leave.length > 0;
    return [
      ...toolIfNeeded(wanted, local ? 'lusermod' : 'usermod', [
        ...commonFlags(wanted, changes),
        ...when(wanted.move_home && changes.home !== undefined, '-m'),
        ...when(regroups, ...when(wanted.append, '-a'), '-G', changes.groups.join(',')),
      ]),
      ...(local ? localMemberships(wanted, changes) : []),
      ...passwordSteps(wanted, changes),
    ];
  },

  remove(wanted) {
    const { local, force, remove } = wanted;
    return [tool(wanted, local ? 'luserdel' : 'userdel', ...when(force && !local, '-f'), ...when(remove, '-r'))];
  },
};

function busyBoxDetails(wanted: UserArgs, changes: UserChanges): Step[] {
  const { name } = wanted;
  const days = (count: number | undefined): string | number | undefined => (count === -1 ? '' : count);
  const member = (program: string, group: string): Step => admin([program, name, group], failureOf(name));
  return [
    ...changes.join.map((group) => member('addgroup', group)),
    ...changes.leave.map((group) => member('delgroup', group)),
    ...setFields('/etc/shadow', name, {
      2: changes.hash,
      4: days(changes.minDays),
      5: days(changes.maxDays),
      6: days(changes.warnDays),
      7: days(changes.inactive),
      8: days(changes.expires),
    }),
  ];
}

export const busyBoxTools: UserTools = {
  create(wanted, { changes, hasNamesake }) {
    const flags = [
      ...flag('-u', changes.uid),
      ...flag('-G', changes.group?.name ?? (hasNamesake ? wanted.name : undefined)),
      ...flag('-g', changes.comment),
      ...flag('-h', changes.home),
      ...flag('-s', changes.shell),
      ...flag('-k', wanted.skeleton),
      ...when(!wanted.create_home, '-H'),
      ...when(wanted.system, '-S'),
    ];
    return [tool(wanted, 'adduser', '-D', ...flags), ...busyBoxDetails(wanted, changes)];
  },

  modify(wanted, changes, before) {
    const { uid, group, comment, home, shell } = changes;
    const move = { script: '[ ! -d "$1" ] || mv -T -- "$1" "$2"', args: [before.home, home ?? ''] };
    return [
      ...(wanted.move_home && home !== undefined ? [move] : []),
      ...setFields('/etc/passwd', wanted.name, { 3: uid, 4: group?.gid, 5: comment, 6: home, 7: shell }),
      ...busyBoxDetails(wanted, changes),
    ];
  },

  remove: (wanted) => [tool(wanted, 'deluser', ...when(wanted.remove, '--remove-home'))],
};
