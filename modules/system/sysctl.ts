import { arg, defineModule, type Step, TaskFailure } from '../../engine/module/index.js';
import { plainWord } from '../../engine/module/programs.js';
import { planLines } from './parts/edit-lines.js';
import { query, WITH_SBIN } from './parts/admin.js';
import { checkOneLine, pairs, when, words } from './parts/text.js';

/** Some versions of sysctl exit with 0 when the kernel refuses a value. */
const SYSCTL = `${WITH_SBIN}
errors=$(LC_ALL=C sysctl "$@" 2>&1 >/dev/null); rc=$?
[ -z "$errors" ] || printf '%s\\n' "$errors" >&2
case $errors in *'setting key'*': Invalid argument'* | *'setting key'*': Read-only file system'*) exit 1 ;; esac
exit $rc`;

function sysctl(flags: readonly string[], failure: string): Step {
  return { script: SYSCTL, args: flags, onFailure: ({ stderr }) => ({ msg: `${failure}: ${stderr}` }) };
}

function kernelText(value: string): string {
  if (/^(y|yes|on|t|true)$/i.test(value)) return '1';
  return /^(n|no|off|f|false)$/i.test(value) ? '0' : value.trim();
}

function settingOf(line: string): [name: string, value: string] | undefined {
  return /^\s*[#;]/.test(line) ? undefined : pairs(line, '=')[0];
}

/** Sets or, with no `value`, removes a setting. As in Ansible, each other setting is then left once, as `name=value`. */
function withSetting(lines: readonly string[], name: string, value: string | undefined): readonly string[] {
  if (lines.map(settingOf).findLast((setting) => setting?.[0] === name)?.[1] === value) return lines;
  const seen = new Set<string>();
  return [...lines, `${name}=`].flatMap((line) => {
    const [key, old] = settingOf(line) ?? [];
    if (key === undefined) return [line.trim()];
    const next = key === name ? value : old;
    if (seen.has(key) || next === undefined) return [];
    seen.add(key);
    return [`${key}=${next}`];
  });
}

export default defineModule({
  name: 'ansible.posix.sysctl',
  summary: 'Keep a kernel setting in a sysctl file, and load it.',
  args: {
    name: arg.str('Name of the setting, such as `vm.swappiness`.', { required: true, aliases: ['key'] }),
    value: arg.str('Its value.', { aliases: ['val'] }),
    state: arg.choice(['present', 'absent'], 'Whether it should be in the file.', { default: 'present' }),
    sysctl_file: arg.path('The file.', { default: '/etc/sysctl.conf' }),
    reload: arg.bool('Load the file if it or the running value was wrong.', { default: true }),
    sysctl_set: arg.bool('Also set the running value directly.', { default: false }),
    ignoreerrors: arg.bool('Pass over settings that the kernel does not know.', { default: false }),
  },
  requiredIf: [['state', 'present', ['value']]],
  examples: [{ name: 'net.ipv4.ip_forward', value: '1', sysctl_set: true }],
  lock: ({ sysctl_file }) => sysctl_file,
  async plan(wanted, host, task) {
    const { reload, sysctl_set, sysctl_file: path } = wanted;
    const name = plainWord(wanted.name.trim(), 'setting');
    const value = wanted.state === 'present' ? kernelText(wanted.value!) : undefined;
    if (name === '' || value === '') throw new TaskFailure(`${name ? 'value' : 'name'} cannot be blank`);
    checkOneLine({ name, value });
    const [file, running] = await Promise.all([
      planLines(host, task, { path }, (lines) => withSetting(lines, name, value)),
      value !== undefined && (reload || sysctl_set) ? query(host, ['sysctl', '-e', '-n', name]) : undefined,
    ]);
    const isStale = running !== undefined && words(running.stdout).join() !== words(value).join();
    const lenient = when(wanted.ignoreerrors, '-e');
    return {
      diff: file.diff,
      steps: [
        ...(sysctl_set && isStale ? [sysctl([...lenient, '-w', `${name}=${value}`], `setting ${name} failed`)] : []),
        ...file.steps,
        ...(reload && (isStale || file.contentChanged)
          ? [sysctl([...lenient, '-p', path], 'Failed to reload sysctl')]
          : []),
      ],
    };
  },
});
