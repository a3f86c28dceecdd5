import {
  arg,
  defineModule,
  type Host,
  type Result,
  type Step,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { lines } from '../../engine/module/programs.js';
import { requireLinux } from './accounts/database.js';
import { planLines } from './parts/edit-lines.js';
import { initProbe, isSystemdRunning } from './facts/managers.js';
import { nameFacts, nameProbe } from './facts/platform.js';
import { type Survey, survey } from './facts/survey.js';
import { admin } from './parts/admin.js';
import { checkOneLine } from './parts/text.js';

const FILE = '/etc/hostname';
const LONGEST_NAME = 64;

function asFacts(found: Survey): Result {
  const names = Object.entries(nameFacts(found));
  return { ansible_facts: Object.fromEntries(names.map(([fact, value]) => [`ansible_${fact}`, value])) };
}

async function fileSteps(name: string, host: Host, task: Task): Promise<Step[]> {
  const file = await planLines(host, task, { path: FILE, unsafe_writes: true }, () => [name]);
  return [admin(['hostname', '--', name]), ...file.steps];
}

export default defineModule({
  name: 'ansible.builtin.hostname',
  summary: "Set the host's name, now and for later boots. It does not edit /etc/hosts.",
  notes: ['For Linux: through hostnamectl where systemd runs, and otherwise in /etc/hostname.'],
  args: {
    name: arg.str('The name.', { required: true }),
    use: arg.choice(
      ['alpine', 'debian', 'generic', 'redhat', 'sles', 'systemd'],
      '`systemd` always uses hostnamectl and `alpine` never does; the others use it where systemd runs.',
    ),
  },
  examples: [{ name: 'web1' }],
  async plan({ name, use }, host, task) {
    checkOneLine({ name });
    if (name.length > LONGEST_NAME) throw new TaskFailure(`name cannot be longer than ${LONGEST_NAME} characters`);
    await requireLinux(host, 'hostname');
    const found = await survey(host, [nameProbe, initProbe, { files: [FILE] }]);
    const stored =
      lines(found.text(FILE))
        .find((line) => !line.startsWith('#'))
        ?.trim() ?? '';
    const before = [nameFacts(found).nodename, stored].find((current) => current !== name);
    if (before === undefined) return { result: { name, ...asFacts(found) } };
    const hasSystemd = use === 'systemd' || (use !== 'alpine' && isSystemdRunning(found));
    const diff = { before: `hostname = ${before}\n`, after: `hostname = ${name}\n` };
    return {
      result: { name, diff, ...asFacts(found) },
      diff,
      steps: hasSystemd ? [admin(['hostnamectl', 'set-hostname', '--', name])] : await fileSteps(name, host, task),
      observe: async () => asFacts(await survey(host, [nameProbe])),
    };
  },
});
