import { type Argv, defineModule, type Host, type Step, TaskFailure } from '../../engine/module/index.js';
import {
  type FirewalldArgs,
  firewalldArgs,
  type Setting,
  SETTING_NAMES,
  settingOf,
} from './firewalls/firewalld-settings.js';
import { admin, printedBy, query } from './parts/admin.js';
import { when, words } from './parts/text.js';

/** The commands that reach the running firewall, its stored settings, and those settings while it is stopped. */
const RUNNING = ['firewall-cmd'];
const STORED = ['firewall-cmd', '--permanent'];
const OFFLINE = ['firewall-offline-cmd'];

interface Change {
  readonly steps: readonly Step[];
  readonly message: string;
}

function scopesOf({ permanent, immediate, offline }: FirewalldArgs, isRunning: boolean): Argv[] {
  if (offline && !permanent) throw new TaskFailure('offline cannot be enabled unless permanent changes are allowed');
  if (isRunning) return [...(permanent ? [STORED] : []), ...(immediate || !permanent ? [RUNNING] : [])];
  if (offline || (permanent && !immediate)) return [OFFLINE];
  throw new TaskFailure(
    'firewall is not currently running, unable to perform immediate actions without a running firewall daemon',
  );
}

async function settingSteps(
  scope: Argv,
  zone: string,
  { option, isWanted }: Setting,
  timeout: number,
  host: Host,
): Promise<Step[]> {
  const command = [...scope, `--zone=${zone}`];
  const { rc, stderr } = await query(host, [...command, `--query-${option}`]);
  if (rc > 1) throw new TaskFailure(`ERROR: Exception caught: ${stderr.trim()}`);
  if ((rc === 0) === isWanted) return [];
  // Offline, `--remove-service` is an old option that knows no zones.
  if (!isWanted)
    return [
      admin([...command, `--remove-${scope === OFFLINE ? option.replace(/^service=/, 'service-from-zone=') : option}`]),
    ];
  if (/^(interface|source)=/.test(option)) return [admin([...command, `--change-${option}`])];
  return [admin([...command, `--add-${option}`, ...when(scope === RUNNING && timeout > 0, `--timeout=${timeout}`)])];
}

async function zoneChange(
  { state, target }: FirewalldArgs,
  scopes: readonly Argv[],
  zone: string,
  host: Host,
): Promise<Change> {
  if (scopes.includes(RUNNING)) {
    throw new TaskFailure(
      "Zone operations must be permanent. Make sure you didn't set the 'permanent' flag to 'false' or the 'immediate' flag to 'true'.",
    );
  }
  const scope = scopes[0]!;
  const isKept = state === 'present' || state === 'enabled';
  if (target === undefined) {
    const exists = words(await printedBy(host, [...scope, '--get-zones'])).includes(zone);
    const steps = exists === isKept ? [] : [admin([...scope, `--${isKept ? 'new' : 'delete'}-zone=${zone}`])];
    return { steps, message: `${isKept ? 'Added' : 'Removed'} zone ${zone}, Changed zone ${zone} to ${state}` };
  }
  const current = (await printedBy(host, [...scope, `--zone=${zone}`, '--get-target'])).trim();
  const isSet = current.replaceAll('%', '') === target.replaceAll('%', '');
  return {
    steps: isSet === isKept ? [] : [admin([...scope, `--zone=${zone}`, `--set-target=${isKept ? target : 'default'}`])],
    message: isKept ? `Set zone ${zone} target to ${target}` : `Reset zone ${zone} target to default`,
  };
}

function operationName(scopes: readonly Argv[]): string {
  if (scopes.length > 1) return 'Permanent and Non-Permanent(immediate) operation';
  return scopes[0] === RUNNING ? 'Non-permanent operation' : 'Permanent operation';
}

export default defineModule({
  name: 'ansible.posix.firewalld',
  summary: 'Keep a service, port, rule or other setting in a firewalld zone, or the zone itself.',
  notes: ["It uses firewalld's own commands, so the text of their errors differs from Ansible's."],
  args: firewalldArgs,
  exclusive: [SETTING_NAMES],
  requiredBy: { interface: ['zone'], target: ['zone'] },
  examples: [{ service: 'https', state: 'enabled', permanent: true, immediate: true }],
  lock: () => 'firewalld',
  async plan(wanted, host, task) {
    const running = await query(host, [...RUNNING, '--get-default-zone']);
    const scopes = scopesOf(wanted, running.rc === 0);
    const zone =
      wanted.zone ??
      (running.rc === 0 ? running.stdout : await printedBy(host, [...OFFLINE, '--get-default-zone'])).trim();
    const setting = settingOf(wanted, zone);
    const { steps, message } = setting
      ? {
          ...setting,
          steps: (
            await Promise.all(scopes.map((scope) => settingSteps(scope, zone, setting, wanted.timeout, host)))
          ).flat(),
        }
      : await zoneChange(wanted, scopes, zone, host);
    const said = [
      operationName(scopes),
      ...when(steps.length > 0, message),
      ...when(scopes[0] === OFFLINE, '(offline operation: only on-disk configs were altered)'),
    ];
    return { steps, result: task.check && steps.length > 0 ? {} : { msg: said.join(', ') } };
  },
});
