import { arg, defineModule, TaskFailure } from '../../engine/module/index.js';
import { lines, plainWord } from '../../engine/module/programs.js';
import { admin, printedBy, query } from './parts/admin.js';
import { ignoreStateArg, requireSelinux } from './selinux/policy.js';
import { when, words } from './parts/text.js';

export default defineModule({
  name: 'ansible.posix.seboolean',
  summary: 'Turn an SELinux boolean on or off.',
  notes: ['`persistent` needs `semanage` on the host.', 'Tested with scripts in place of the SELinux tools.'],
  args: {
    name: arg.str('Name of the boolean.', { required: true }),
    state: arg.bool('Its value.', { required: true }),
    persistent: arg.bool('Keep the value across reboots.', { default: false }),
    ignore_selinux_state: ignoreStateArg,
  },
  examples: [{ name: 'httpd_can_network_connect', state: true, persistent: true }],
  lock: () => 'selinux',
  async plan({ name, state, persistent, ignore_selinux_state }, host) {
    const isOn = await requireSelinux(host, ignore_selinux_state);
    const value = state ? 'on' : 'off';
    const [running, listing] = await Promise.all([
      isOn ? query(host, ['getsebool', plainWord(name, 'boolean')]) : undefined,
      persistent ? printedBy(host, ['semanage', 'boolean', '--list', '--noheading']) : undefined,
    ]);
    // A line reads: name (running , stored) description
    const stored = lines(listing)
      .map((line) => words(line.replace(/[(,)]/g, ' ')))
      .find(([listed]) => listed === name)?.[2];
    if (running?.rc || (persistent && !stored)) throw new TaskFailure(`SELinux boolean ${name} does not exist.`);
    const isRight = (!running || running.stdout.trim().endsWith(` ${value}`)) && (!persistent || stored === value);
    const command = isOn
      ? ['setsebool', ...when(persistent, '-P'), name, value]
      : ['semanage', 'boolean', '-N', '-m', `--${value}`, name];
    return { result: { name, persistent, state }, steps: isRight ? [] : [admin(command)] };
  },
});
