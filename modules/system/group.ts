import {
  arg,
  type ArgumentsOf,
  defineModule,
  type GroupEntry,
  type Result,
  type Step,
  TaskFailure,
} from '../../engine/module/index.js';
import {
  beforeAccountChange,
  checkFields,
  hasOnlyBusyBox,
  localEntry,
  requireLinux,
  setFields,
} from './accounts/database.js';
import { admin } from './parts/admin.js';
import { flag, when } from './parts/text.js';

const args = {
  name: arg.str('Name of the group.', { required: true }),
  state: arg.choice(['absent', 'present'], 'Whether it should exist.', { default: 'present' }),
  gid: arg.int('Numeric id that it should have.'),
  system: arg.bool('Create it as a system group.', { default: false }),
  force: arg.bool("Remove it even if it is a user's primary group.", { default: false }),
  local: arg.bool('Manage /etc/group with the libuser tools, ignoring directory services.', { default: false }),
  non_unique: arg.bool('Allow a `gid` that another group has.', { default: false }),
  gid_min: arg.int('Lowest id to choose for a new group.'),
  gid_max: arg.int('Highest id to choose for a new group.'),
};

function change(wanted: ArgumentsOf<typeof args>, before: GroupEntry | undefined, isBusyBox: boolean): Step[] {
  const { name, gid, local, gid_min, gid_max } = wanted;
  const run = (program: string, ...flags: string[]): Step[] => [
    admin([local ? `l${program}` : program, ...flags, name], ({ stderr }) => ({ name, msg: stderr })),
  ];
  if (wanted.state === 'absent') {
    if (!before) return [];
    return isBusyBox ? run('delgroup') : run('groupdel', ...when(wanted.force, '-f'));
  }
  const id = [...flag('-g', gid), ...when(wanted.non_unique, '-o')];
  if (before) {
    if (gid === undefined || gid === before.gid) return [];
    return isBusyBox ? setFields('/etc/group', name, { 3: gid }) : run('groupmod', ...id);
  }
  const range = [
    ...when(gid_min !== undefined, '-K', `GID_MIN=${gid_min}`),
    ...when(gid_max !== undefined, '-K', `GID_MAX=${gid_max}`),
  ];
  return run(isBusyBox ? 'addgroup' : 'groupadd', ...id, ...when(wanted.system, isBusyBox ? '-S' : '-r'), ...range);
}

export default defineModule({
  name: 'ansible.builtin.group',
  summary: 'Keep a Unix group present or absent.',
  notes: [
    "For Linux, with the shadow tools or BusyBox. BusyBox's account commands are tested with a script in their place.",
  ],
  args,
  requiredIf: [['non_unique', true, ['gid']]],
  examples: [{ name: 'deploy', gid: 1500 }],
  lock: () => '/etc/passwd',
  async plan(wanted, host, task) {
    const { name, state, system, local } = wanted;
    checkFields(name);
    if (wanted.force && local) {
      throw new TaskFailure('force is not a valid option for local, force=True and local=True are mutually exclusive');
    }
    await requireLinux(host, 'group');
    const [known, isOwn, isBusyBox] = await Promise.all([
      host.group(name),
      !local || localEntry(host, '/etc/group', name),
      hasOnlyBusyBox(host),
    ]);
    const before = isOwn ? known : undefined;
    const steps = change(wanted, before, isBusyBox);
    if (steps.length > 0) await beforeAccountChange(host, task);
    const describe = (entry?: GroupEntry): Result => (entry && state === 'present' ? { system, gid: entry.gid } : {});
    const staysInCheck = steps.length === 0 || (before && state === 'present');
    return {
      result: task.check && !staysInCheck ? {} : { name, state, ...describe(before) },
      steps,
      observe: async () => describe(await host.group(name)),
    };
  },
});
