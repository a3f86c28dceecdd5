import {
  arg,
  type ArgumentsOf,
  defineModule,
  type Host,
  type Output,
  type Plan,
  type Result,
  type Step,
  type Task,
  TaskFailure,
} from '../../engine/module/index.js';
import { carryOut } from '../../engine/module/carry-out.js';
import { lines, missingProgram } from '../../engine/module/programs.js';
import { actionFor, disrupts, enabledArg, finalState, missingService, stateArg } from './services/state.js';
import { when } from './parts/text.js';

const args = {
  name: arg.str('Name of the unit. Without a suffix, it is a service.', { aliases: ['service', 'unit'] }),
  state: stateArg,
  enabled: enabledArg,
  masked: arg.bool('Whether it is barred from starting at all.'),
  force: arg.bool('Replace links that are in the way.'),
  daemon_reload: arg.bool('First have systemd read its unit files again.', {
    default: false,
    aliases: ['daemon-reload'],
  }),
  daemon_reexec: arg.bool('First have systemd restart itself.', { default: false, aliases: ['daemon-reexec'] }),
  scope: arg.choice(['system', 'user', 'global'], "The system's units, this user's, or those of all users.", {
    default: 'system',
  }),
  no_block: arg.bool('Do not wait for the start or stop to finish.', { default: false }),
};

type Args = ArgumentsOf<typeof args>;

const SYSTEMCTL = 'export LC_ALL=C; exec systemctl "$@"';
/** sudo does not say where a user's own systemd listens. */
const USER_SYSTEMCTL = `export XDG_RUNTIME_DIR="\${XDG_RUNTIME_DIR:-/run/user/$(id -u)}"; ${SYSTEMCTL}`;

/** Prints `script` if an init script has the name, `linked` if a run level starts it, and `offline` in a chroot. */
const SURROUNDINGS = `[ -e "/etc/init.d/$1" ] && echo script
for link in /etc/rc?.d/S??"$1"; do [ -e "$link" ] && echo linked; done
if [ "$SYSTEMD_OFFLINE" = 1 ] || { [ -e /proc/1/root/. ] && ! [ / -ef /proc/1/root/. ]; }; then echo offline; fi`;

/** `is-enabled` succeeds for these, though the unit itself is not started at boot. */
const NOT_ITSELF_ENABLED = ['enabled-runtime', 'indirect', 'alias'];

function systemctl(wanted: Args, words: string[], explain?: (output: Output) => string): Step & { script: string } {
  const flags = [
    ...when(wanted.scope !== 'system', `--${wanted.scope}`),
    ...when(wanted.no_block, '--no-block'),
    ...when(wanted.force, '--force'),
  ];
  return {
    script: wanted.scope === 'user' ? USER_SYSTEMCTL : SYSTEMCTL,
    args: [...flags, ...words],
    onFailure: explain && ((output) => ({ msg: explain(output) })),
  };
}

interface Unit {
  readonly status: Record<string, string>;
  readonly exists: boolean;
  readonly isMasked: boolean;
  readonly isEnabled: boolean;
  readonly isOffline: boolean;
}

/** Only an `Exec...={ ... }` value may span lines. */
function parseProperties(output: string): Record<string, string> {
  const properties = output.matchAll(/^(Exec\w+)=(\{[^]*?\})[ \t]*$|^(\w+)=(.*)$/gm);
  return Object.fromEntries([...properties].map((match) => [match[1] ?? match[3]!, (match[2] ?? match[4]!).trim()]));
}

async function readUnit(wanted: Args, name: string, host: Host, task: Task): Promise<Unit> {
  const askEnabled = (): Promise<Output> => host.run(systemctl(wanted, ['is-enabled', '-l', '--', name]));
  const [shown, around, asked] = await Promise.all([
    host.run(systemctl(wanted, ['show', '--', name])),
    host.run({ script: SURROUNDINGS, args: [name] }),
    wanted.enabled === undefined && wanted.masked === undefined ? undefined : askEnabled(),
  ]);
  if (shown.rc === 127) throw missingProgram('systemctl');
  const status = shown.rc === 0 ? parseProperties(shown.stdout) : {};
  const enabling = asked ?? (status.LoadState === undefined ? await askEnabled() : undefined);
  const answer = enabling?.stdout.trim() ?? '';
  const isKnown = (status.LoadState ?? (answer || 'not-found')) !== 'not-found';
  if (isKnown && status.LoadError && status.LoadState !== 'masked') {
    throw new TaskFailure(`Error loading unit file '${name}': ${status.LoadError}`);
  }
  const signs = lines(around.stdout);
  if (signs.includes('script') && !isKnown) {
    task.warn(`The service (${name}) is actually an init script but the system is managed by systemd`);
  }
  const isLinkedScript = wanted.scope === 'system' && signs.includes('linked') && !answer.endsWith('disabled');
  return {
    status,
    exists: isKnown || signs.includes('script'),
    isMasked: answer === 'masked',
    isEnabled: enabling?.rc === 0 ? !NOT_ITSELF_ENABLED.includes(answer) : isLinkedScript,
    isOffline: signs.includes('offline'),
  };
}

function bootSteps(wanted: Args, name: string, unit: Unit): Step[] {
  const { masked, enabled } = wanted;
  const steps: Step[] = [];
  const isRemasked = masked !== undefined && masked !== unit.isMasked;
  if (isRemasked) {
    const verb = masked ? 'mask' : 'unmask';
    steps.push(
      systemctl(
        wanted,
        [verb, '--', name],
        ({ stderr }) => `Failed to ${verb} the service (${name}): ${stderr.trim()}`,
      ),
    );
  }
  // A mask hides whether the unit is enabled.
  if (enabled !== undefined && (enabled !== unit.isEnabled || (isRemasked && !masked))) {
    const verb = enabled ? 'enable' : 'disable';
    steps.push(
      systemctl(
        wanted,
        [verb, '--', name],
        ({ stdout, stderr }) => `Unable to ${verb} service ${name}: ${stdout}${stderr}`,
      ),
    );
  }
  return steps;
}

function stateSteps(wanted: Args, name: string, { status }: Unit, task: Task): Step[] {
  if (wanted.state === undefined) return [];
  if (status.ActiveState === undefined) {
    task.warn('Target is a chroot or systemd is offline, so no service is started or stopped.');
    return [];
  }
  const running = ['active', 'activating', ...when(wanted.state === 'stopped', 'deactivating')];
  const action = actionFor(wanted.state, running.includes(status.ActiveState));
  if (!action) return [];
  return [systemctl(wanted, [action, '--', name], ({ stderr }) => `Unable to ${action} service ${name}: ${stderr}`)];
}

function failingAfter(steps: Step[], failure: TaskFailure, host: Host, task: Task): Plan {
  if (task.check || steps.length === 0) throw failure;
  return { apply: () => carryOut({ steps }, host, false).then(() => Promise.reject(failure)) };
}

async function planUnit(wanted: Args, host: Host, task: Task): Promise<Plan> {
  const { name, state, enabled } = wanted;
  if (!name) return { result: { name: null, status: {} } };
  const unit = await readUnit(wanted, name, host, task);
  if (!unit.exists && (state !== undefined || enabled !== undefined)) {
    // Hardening roles mask what is not installed, and ignore the failure that follows.
    const masking = wanted.masked ? bootSteps({ ...wanted, enabled: undefined }, name, unit) : [];
    return failingAfter(masking, missingService(name), host, task);
  }
  const steps = bootSteps(wanted, name, unit);
  // Where systemd is installed and not running, as in a container, a unit can be enabled but not started.
  if (state !== undefined && unit.status.ActiveState === undefined && !unit.isOffline)
    return failingAfter(steps, new TaskFailure('Service is in unknown state', { status: unit.status }), host, task);
  return {
    result: { name, status: unit.status, enabled, state: finalState(state) },
    steps: [...steps, ...stateSteps(wanted, name, unit, task)],
  };
}

async function reloadDaemon(wanted: Args, host: Host, task: Task): Promise<void> {
  const verbs = [...when(wanted.daemon_reload, 'daemon-reload'), ...when(wanted.daemon_reexec, 'daemon-reexec')];
  const outputs = await host.runUntilFailure(verbs.map((verb) => systemctl(wanted, [verb])));
  const { rc, stderr } = outputs.at(-1)!;
  if (rc === 0) return;
  if (rc === 127) throw missingProgram('systemctl');
  const message = `failure ${rc} during ${verbs[outputs.length - 1]}: ${stderr}`;
  if (!(await host.run({ script: SURROUNDINGS, args: [''] })).stdout.includes('offline'))
    throw new TaskFailure(message);
  task.warn(message);
}

/** The unit can be read only after the reload, but both leave in one round trip. A reload is not a change. */
async function reloadThenApply(wanted: Args, host: Host, task: Task): Promise<Result> {
  const [, plan] = await Promise.all([reloadDaemon(wanted, host, task), planUnit(wanted, host, task)]);
  return carryOut(plan, host, false);
}

export default defineModule({
  name: 'ansible.builtin.systemd_service',
  summary: 'Start, stop, enable or mask a systemd unit.',
  args,
  requiredOneOf: [['state', 'enabled', 'masked', 'daemon_reload', 'daemon_reexec']],
  requiredBy: { state: ['name'], enabled: ['name'], masked: ['name'] },
  examples: [{ name: 'nginx', state: 'started', enabled: true }, { daemon_reload: true }],
  disrupts,
  plan(wanted, host, task) {
    const wildcard = /[*?[]/.exec(wanted.name ?? '')?.[0];
    if (wildcard) {
      throw new TaskFailure(
        `This module does not currently support using glob patterns, found '${wildcard}' in service name: ${wanted.name}`,
      );
    }
    const reloads = (wanted.daemon_reload || wanted.daemon_reexec) && !task.check;
    return reloads ? { apply: () => reloadThenApply(wanted, host, task) } : planUnit(wanted, host, task);
  },
});
