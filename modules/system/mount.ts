import { carryOut } from '../../engine/module/carry-out.js';
import { operand, planTextEdit } from '../../engine/module/files/index.js';
import {
  arg,
  type ArgumentsOf,
  defineModule,
  type Host,
  type Plan,
  type Step,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { lines } from '../../engine/module/programs.js';
import { requireLinux } from './accounts/database.js';
import { type LinesPlan, planLines } from './parts/edit-lines.js';
import { type MountEntry, parseMountLine } from './facts/mounts.js';
import { WITH_SBIN } from './parts/admin.js';
import { when, words } from './parts/text.js';

const args = {
  path: arg.path('The mount point.', { required: true, aliases: ['name'] }),
  state: arg.choice(
    ['absent', 'absent_from_fstab', 'mounted', 'present', 'unmounted', 'remounted', 'ephemeral'],
    '`mounted` and `absent` manage both the mount and fstab; `present` and `absent_from_fstab` only fstab; the rest only the mount.',
    { required: true },
  ),
  src: arg.path('The device, or whatever else is mounted.'),
  fstype: arg.str('Type of the file system.'),
  opts: arg.str('Mount options.'),
  opts_no_log: arg.bool('Hide `opts` in all output.', { default: false }),
  dump: arg.str('The dump field of fstab.', { default: '0' }),
  passno: arg.str('The order in which it is checked at boot.', { default: '0' }),
  boot: arg.bool('Mount it at boot. Otherwise `noauto` joins the options.', { default: true }),
  fstab: arg.str('The file to use in place of /etc/fstab.'),
  backup: arg.bool('Keep the old fstab under a dated name.', { default: false }),
};

type Args = ArgumentsOf<typeof args>;

const FSTAB = '/etc/fstab';

function optionsOf({ opts = 'defaults', boot }: Args): string {
  return boot || opts.split(',').includes('noauto') ? opts : `${opts},noauto`;
}

function fstabFields(wanted: Args): string[] {
  const { src = '', path, fstype = '', dump, passno } = wanted;
  const escape = (character: string): string => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return [src, path, fstype, optionsOf(wanted), dump, passno].map((field) => field.replace(/[\\ &\t\n]/g, escape));
}

function editFstab(old: readonly string[], wanted: Args, isKept: boolean): string[] {
  const fields = fstabFields(wanted);
  let isListed = false;
  const edited = old.flatMap((line) => {
    const [device, point, type, options, dump = '0', passno = '0'] = words(line.replace(/(^|\s)#.*/, ''));
    // Swap areas share the mount point `none`.
    const isOtherSwap = point === 'none' && type === 'swap' && wanted.src !== undefined && device !== fields[0];
    if (options === undefined || point !== fields[1] || isOtherSwap) return [line];
    isListed = true;
    if (!isKept) return [];
    return [device, point, type, options, dump, passno].join(' ') === fields.join(' ') ? [line] : [fields.join(' ')];
  });
  return isKept && !isListed ? [...edited, fields.join(' ')] : edited;
}

interface MountPoint {
  readonly exists: boolean;
  readonly mounted: MountEntry | undefined;
  /** Whether `src` is bound onto it. */
  readonly isBound: boolean;
}

async function readMountPoint({ path, src = '' }: Args, host: Host): Promise<MountPoint> {
  const script = 'if [ -e "$1" ]; then readlink -f "$1"; else echo; fi; [ "$1" -ef "$2" ]; echo $?; cat /proc/mounts';
  const [real = '', differs, ...table] = (await host.run({ script, args: [operand(path), src] })).stdout.split('\n');
  const mounted = lines(table.join('\n'))
    .map(parseMountLine)
    .findLast((entry) => entry.mount === real);
  return { exists: real !== '', mounted, isBound: differs === '0' };
}

/** Runs `script` with the mount point as `$point` and `words` as its arguments. */
function act(doing: string, { path }: Args, script: string, words: readonly string[] = []): Step {
  return {
    script: `${WITH_SBIN}; point=$1; shift; ${script}`,
    args: [operand(path), ...words],
    onFailure: ({ stdout, stderr }) => ({ msg: `Error ${doing} ${path}: ${stdout}${stderr}` }),
  };
}

function sourceWords(wanted: Args): string[] {
  if (wanted.state !== 'ephemeral') return when(wanted.fstab !== undefined, '-T', wanted.fstab ?? '');
  return ['-t', wanted.fstype!, '-o', optionsOf(wanted), '--', wanted.src!];
}

/** Folders that were made for a mount that fails are removed again. */
const MOUNT = `made=$point; while above=$(dirname "$made"); [ ! -e "$above" ]; do made=$above; done
if [ -e "$point" ]; then made=; else mkdir -p "$point" || exit; fi
mount "$@" "$point" && exit
[ -z "$made" ] || find "$made" -depth -type d -exec rmdir {} ';'
exit 1`;

function mount(wanted: Args): Step {
  return act('mounting', wanted, MOUNT, sourceWords(wanted));
}

function remount(wanted: Args): Step {
  const { state, opts = 'defaults' } = wanted;
  if (state === 'remounted' && opts !== 'defaults') {
    return act('remounting', wanted, 'mount "$@" "$point"', ['-o', `remount,${opts}`, ...sourceWords(wanted)]);
  }
  const script = 'mount -o remount "$@" "$point" 2>/dev/null || { umount "$point" && mount "$@" "$point"; }';
  return act(state === 'remounted' ? 'remounting' : 'mounting', wanted, script, sourceWords(wanted));
}

function mountSteps(wanted: Args, { exists, mounted, isBound }: MountPoint, isEdited: boolean): Step[] {
  const unmount = mounted ? [act('unmounting', wanted, 'umount "$point"')] : [];
  switch (wanted.state) {
    case 'unmounted':
      return unmount;
    case 'absent':
      return isEdited ? [...unmount, ...(exists ? [act('rmdir', wanted, 'rmdir "$point"')] : [])] : [];
    case 'remounted':
      return [remount(wanted)];
    case 'mounted':
      return !mounted ? [mount(wanted)] : isEdited ? [remount(wanted)] : [];
    case 'ephemeral':
      if (!mounted) return [mount(wanted)];
      if (isBound || mounted.device === wanted.src) return [remount(wanted)];
      throw new TaskFailure(
        'Ephemeral mount point is already mounted with a different source than the specified one. Unmount it first.',
      );
    default:
      return [];
  }
}

/** A line that cannot be mounted could stop the next boot, so a failed mount puts fstab back. */
function withRollback(file: LinesPlan, steps: readonly Step[], host: Host, task: Task): Plan {
  return {
    steps: file.steps,
    async apply() {
      try {
        return await carryOut({ steps }, host, false);
      } catch (error) {
        const request = { path: file.target.path, edit: () => file.before };
        if (error instanceof TaskFailure) await carryOut(await planTextEdit(host, task, request), host, false);
        throw error;
      }
    },
  };
}

export default defineModule({
  name: 'ansible.posix.mount',
  summary: 'Keep a file system mounted or unmounted, and its line in fstab.',
  notes: [
    'For Linux. With `ephemeral` and `remounted`, `opts` go on the command line of `mount`: give passwords in a credentials file.',
    'A line of four or five fields counts as an entry (Ansible does not see it), and a missing fstab is made only to hold one.',
  ],
  args,
  requiredIf: [
    ['state', 'mounted', ['src', 'fstype']],
    ['state', 'present', ['src', 'fstype']],
    ['state', 'ephemeral', ['src', 'fstype']],
  ],
  examples: [{ path: '/data', src: 'LABEL=data', fstype: 'ext4', state: 'mounted' }],
  lock: ({ fstab }) => fstab ?? FSTAB,
  async plan(wanted, host, task) {
    const { path: name, state, fstab = FSTAB, src, fstype, dump, passno, backup } = wanted;
    if (wanted.opts_no_log && wanted.opts) task.templates.services.secrets.add(wanted.opts);
    await requireLinux(host, 'mount');
    const isKept = state === 'mounted' || state === 'present';
    const [point, file] = await Promise.all([
      readMountPoint(wanted, host),
      isKept || state.startsWith('absent')
        ? planLines(host, task, { path: fstab, backup, createParents: true }, (old) => editFstab(old, wanted, isKept))
        : undefined,
    ]);
    const steps = mountSteps(wanted, point, file?.contentChanged ?? false);
    const boot = wanted.boot ? 'yes' : 'no';
    return {
      result: {
        name,
        opts: optionsOf(wanted),
        dump,
        passno,
        fstab,
        boot,
        backup_file: file?.backupFile ?? '',
        src,
        fstype,
      },
      diff: file?.diff,
      ...(state === 'mounted' && file?.contentChanged
        ? withRollback(file, steps, host, task)
        : { steps: [...(file?.steps ?? []), ...steps] }),
    };
  },
});
