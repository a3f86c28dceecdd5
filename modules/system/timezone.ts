import { arg, defineModule, type Host, type Step, type Task, TaskFailure } from '../../engine/module/index.js';
import { requireLinux } from './accounts/database.js';
import { planLines } from './parts/edit-lines.js';
import { type Probe, type Survey, survey } from './facts/survey.js';
import { admin } from './parts/admin.js';

const ZONES = '/usr/share/zoneinfo';
/** Debian keeps the zone's name here too. */
const NAME_FILE = '/etc/timezone';

const PROBE: Probe = {
  files: [NAME_FILE, '/etc/adjtime'],
  links: ['/etc/localtime'],
  script: `[ -f "${ZONES}/$zone" ] && section available
    [ -S /run/dbus/system_bus_socket ] && [ -d /run/systemd/system ] && has timedatectl && section timedatectl`,
};

function currentZone(found: Survey): string {
  return /zoneinfo\/(?:posix\/)?(.*)/.exec(found.link('/etc/localtime') ?? '')?.[1] ?? found.value(NAME_FILE) ?? 'n/a';
}

async function zoneSteps(name: string, found: Survey, host: Host, task: Task): Promise<Step[]> {
  if (found.has('timedatectl')) return [admin(['timedatectl', 'set-timezone', '--', name])];
  const file = found.has(NAME_FILE) ? await planLines(host, task, { path: NAME_FILE }, () => [name]) : undefined;
  return [...(file?.steps ?? []), ['ln', '-sfn', `${ZONES}/${name}`, '/etc/localtime']];
}

function clockStep(isLocal: boolean, found: Survey): Step {
  if (found.has('timedatectl')) return admin(['timedatectl', 'set-local-rtc', isLocal ? 'yes' : 'no']);
  return admin(['hwclock', '--systohc', isLocal ? '--localtime' : '--utc']);
}

export default defineModule({
  name: 'community.general.timezone',
  summary: "Set the host's time zone.",
  notes: ['For Linux. Changing `hwclock` has not been tested, as tests must not change the clock.'],
  args: {
    name: arg.str('The zone, such as `Europe/Oslo`.'),
    hwclock: arg.choice(['local', 'UTC'], 'The time that the hardware clock keeps.', { aliases: ['rtc'] }),
  },
  requiredOneOf: [['hwclock', 'name']],
  examples: [{ name: 'Etc/UTC' }],
  async plan({ name, hwclock }, host, task) {
    await requireLinux(host, 'timezone');
    const found = await survey(host, [PROBE], { zone: name ?? '' });
    if (name !== undefined && (!found.has('available') || name.includes('..'))) {
      throw new TaskFailure(`Error message:\ngiven timezone "${name}" is not available`);
    }
    const clock = found.text('/etc/adjtime').includes('LOCAL') ? 'local' : 'UTC';
    const diff = { before: { name: name && currentZone(found), hwclock: hwclock && clock }, after: { name, hwclock } };
    const steps = [
      ...(name && name !== diff.before.name ? await zoneSteps(name, found, host, task) : []),
      ...(hwclock && hwclock !== clock ? [clockStep(hwclock === 'local', found)] : []),
    ];
    return { result: { diff }, diff, steps };
  },
});
