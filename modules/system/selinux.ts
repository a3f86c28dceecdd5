import { arg, type ArgumentsOf, defineModule, type Step, type Task, TaskFailure } from '../../engine/module/index.js';
import { planLines, withLine } from './parts/edit-lines.js';
import { type Survey, survey } from './facts/survey.js';
import { admin } from './parts/admin.js';
import { assignments, checkOneLine } from './parts/text.js';

const args = {
  state: arg.choice(['disabled', 'enforcing', 'permissive'], 'The mode.', { required: true }),
  policy: arg.str('The policy, such as `targeted`. Needed unless `state` is `disabled`.'),
  configfile: arg.str('The file that sets both at boot.', {
    default: '/etc/selinux/config',
    aliases: ['conf', 'file'],
  }),
  update_kernel_param: arg.bool('Also add or remove the boot argument `selinux=0`, where the host has grubby.', {
    default: false,
  }),
};

type Args = ArgumentsOf<typeof args>;

interface Change {
  readonly message?: string;
  readonly steps?: readonly Step[];
}

const ENFORCE = '/sys/fs/selinux/enforce';

const SCRIPT = `[ -f "$file" ] && section config && cat <"$file"
[ -e "/etc/selinux/$policy/policy" ] && section policy
[ "$kernel" ] && has grubby && section grubby && grubby --info=ALL`;

function editConfig(old: readonly string[], { state, policy }: Args): string[] {
  const lines = withLine(old, /^SELINUX=/, `SELINUX=${state}`);
  const isKept = !policy || policy === assignments(old.join('\n'))['SELINUXTYPE'];
  return isKept ? lines : withLine(lines, /^SELINUXTYPE=/, `SELINUXTYPE=${policy}`);
}

function runningChange({ state }: Args, running: string, task: Task): Change[] {
  if (state === running) return [];
  if (running === 'disabled') {
    task.warn(`Reboot is required to set SELinux state to '${state}'`);
    return [];
  }
  const steps = [admin(['setenforce', state === 'enforcing' ? '1' : '0'])];
  if (state !== 'disabled') return [{ message: `SELinux state changed from '${running}' to '${state}'`, steps }];
  task.warn('SELinux is permissive for now. It will be disabled after the next reboot.');
  return running === 'enforcing' ? [{ steps }] : [];
}

function kernelChange({ state }: Args, found: Survey): Change[] {
  const kernels = found.text('grubby').match(/^args=.*/gm) ?? [];
  const isOff = state === 'disabled';
  if (kernels.every((line) => /\bselinux=0\b/.test(line) === isOff)) return [];
  const [from, to] = isOff ? ['enabled', 'disabled'] : ['disabled', 'enabled'];
  const steps = [admin(['grubby', '--update-kernel=ALL', isOff ? '--args' : '--remove-args', 'selinux=0'])];
  return [{ message: `Kernel SELinux state changed from '${from}' to '${to}'`, steps }];
}

export default defineModule({
  name: 'ansible.posix.selinux',
  summary: 'Set the SELinux mode and policy, now and for later boots.',
  notes: ['Tested on a kernel without SELinux: the file is real, but `setenforce` and `grubby` have not been run.'],
  args,
  examples: [{ policy: 'targeted', state: 'enforcing' }],
  lock: ({ configfile }) => configfile,
  async plan(wanted, host, task) {
    const { state, configfile } = wanted;
    checkOneLine(wanted);
    const variables = {
      file: configfile,
      policy: wanted.policy ?? '',
      kernel: wanted.update_kernel_param ? 'yes' : '',
    };
    const editing = planLines(host, task, { path: configfile }, (old) => editConfig(old, wanted));
    const [found] = await Promise.all([
      survey(host, [{ files: [ENFORCE], script: SCRIPT }], variables),
      editing.catch(() => undefined),
    ]);
    if (!found.has('config')) {
      throw new TaskFailure(`Unable to find file ${configfile}`, {
        details: 'Please install SELinux-policy package, if this package is not installed previously.',
      });
    }
    if (state !== 'disabled' && !wanted.policy) throw new TaskFailure("Policy is required if state is not 'disabled'");
    const { SELINUX: storedState, SELINUXTYPE: storedPolicy } = assignments(found.text('config'));
    const policy = wanted.policy || storedPolicy;
    if (policy !== storedPolicy && !found.has('policy'))
      throw new TaskFailure(`Policy ${policy} does not exist in /etc/selinux/`);
    const file = await editing;
    const running = { 1: 'enforcing', 0: 'permissive' }[found.value(ENFORCE) ?? ''] ?? 'disabled';
    const switched = `changed from '${storedPolicy}' to '${policy}'`;
    const changes: Change[] = [
      policy === storedPolicy
        ? {}
        : {
            message: `Running SELinux policy ${switched}, SELinux policy configuration in '${configfile}' ${switched}`,
          },
      ...runningChange(wanted, running, task),
      {
        message: state === storedState ? undefined : `Config SELinux state changed from '${storedState}' to '${state}'`,
        steps: file.steps,
      },
      ...kernelChange(wanted, found),
    ];
    const msg = changes.flatMap(({ message }) => message ?? []).join(', ');
    const reboot_required = (running === 'disabled') !== (state === 'disabled');
    const steps = changes.flatMap((change) => change.steps ?? []);
    return {
      result: { msg, configfile, policy, state, reboot_required },
      diff: file.diff,
      steps,
    };
  },
});
