import { type Argv, defineModule, type Host, type Step, TaskFailure } from '../../engine/module/index.js';
import {
  type FirewalldArgs,
  firewalldArgs,
  type Setting,
  SETTING_NAMES,
  settingOf,
} from './firewalls/firewalld-settings.js';
import { changeStep, hasSetting, readDaemon, storedTarget } from './firewalls/firewalld-bus.js';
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

/** What the daemon has said over D-Bus. Whatever is missing has to be asked of its commands. */
interface Known {
  readonly isRunning?: boolean;
  readonly defaultZone?: string;
  readonly has: ReadonlyMap<Argv, boolean | undefined>;
  readonly target?: string;
}

/** Asks all at once, on the hope that the daemon runs. */
async function askDaemon(wanted: FirewalldArgs, setting: Setting | undefined, host: Host): Promise<Known> {
  const { zone } = wanted;
  const answer = async (scope: Argv): Promise<[Argv, boolean | undefined]> => [
    scope,
    setting && (await hasSetting(host, { isStored: scope === STORED, zone }, setting)),
  ];
  const [daemon, answers, target] = await Promise.all([
    readDaemon(host),
    Promise.all(scopesOf(wanted, true).map(answer)),
    setting ? undefined : storedTarget(host, zone),
  ]);
  return { ...daemon, has: new Map(answers), target };
}

async function situation(wanted: FirewalldArgs, known: Known, host: Host): Promise<{ scopes: Argv[]; zone: string }> {
  const asked = known.isRunning === undefined ? await query(host, [...RUNNING, '--get-default-zone']) : undefined;
  const isRunning = known.isRunning ?? asked?.rc === 0;
  const scopes = scopesOf(wanted, isRunning);
  const zone =
    wanted.zone ??
    known.defaultZone ??
    (asked?.rc === 0
      ? asked.stdout
      : await printedBy(host, [...(isRunning ? RUNNING : OFFLINE), '--get-default-zone']));
  return { scopes, zone: wanted.zone ?? zone.trim() };
}

async function isSet(command: Argv, { option }: Setting, host: Host): Promise<boolean> {
  const { rc, stderr } = await query(host, [...command, `--query-${option}`]);
  if (rc > 1) throw new TaskFailure(`ERROR: Exception caught: ${stderr.trim()}`);
  return rc === 0;
}

function settingStep(scope: Argv, zone: string, setting: Setting, timeout: number): Step {
  const { option, isWanted } = setting;
  const action = `--${!isWanted ? 'remove' : /^(interface|source)=/.test(option) ? 'change' : 'add'}-${option}`;
  if (scope !== OFFLINE) return changeStep({ isStored: scope === STORED, zone }, setting, action, timeout);
  // Offline, `--remove-service` is an old option that knows no zones.
  return admin([...OFFLINE, `--zone=${zone}`, action.replace(/^--remove-service=/, '--remove-service-from-zone=')]);
}

async function zoneChange(
  { state, target }: FirewalldArgs,
  scopes: readonly Argv[],
  zone: string,
  known: Known,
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
    const exists = known.target !== undefined || words(await printedBy(host, [...scope, '--get-zones'])).includes(zone);
    const steps = exists === isKept ? [] : [admin([...scope, `--${isKept ? 'new' : 'delete'}-zone=${zone}`])];
    return { steps, message: `${isKept ? 'Added' : 'Removed'} zone ${zone}, Changed zone ${zone} to ${state}` };
  }
  const current = known.target ?? (await printedBy(host, [...scope, `--zone=${zone}`, '--get-target'])).trim();
  const hasTarget = current.replaceAll('%', '') === target.replaceAll('%', '');
  return {
    steps:
      hasTarget === isKept ? [] : [admin([...scope, `--zone=${zone}`, `--set-target=${isKept ? target : 'default'}`])],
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
  notes: [
    "It asks the daemon through busctl where it can, and otherwise through firewalld's own commands. The text of their errors differs from Ansible's.",
  ],
  args: firewalldArgs,
  exclusive: [SETTING_NAMES],
  requiredBy: { interface: ['zone'], target: ['zone'] },
  examples: [{ service: 'https', state: 'enabled', permanent: true, immediate: true }],
  lock: () => 'firewalld',
  async plan(wanted, host, task) {
    const setting = settingOf(wanted);
    const known = await askDaemon(wanted, setting, host);
    const { scopes, zone } = await situation(wanted, known, host);
    const stepsIn = async (scope: Argv, asked: Setting): Promise<Step[]> => {
      const has = known.has.get(scope) ?? (await isSet([...scope, `--zone=${zone}`], asked, host));
      return has === asked.isWanted ? [] : [settingStep(scope, zone, asked, wanted.timeout)];
    };
    const { steps, message } = setting
      ? {
          message: setting.message(zone),
          steps: (await Promise.all(scopes.map((scope) => stepsIn(scope, setting)))).flat(),
        }
      : await zoneChange(wanted, scopes, zone, known, host);
    const said = [
      operationName(scopes),
      ...when(steps.length > 0, message),
      ...when(scopes[0] === OFFLINE, '(offline operation: only on-disk configs were altered)'),
    ];
    return { steps, result: task.check && steps.length > 0 ? {} : { msg: said.join(', ') } };
  },
});
