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
  toDict,
} from '../../engine/module/index.js';
import { initProbe, isSystemdRunning, serviceManagerOf } from './facts/managers.js';
import { survey } from './facts/survey.js';
import { callScript, linkSteps, readInitService } from './services/init-scripts.js';
import {
  type Action,
  actionFor,
  disrupts,
  enabledArg,
  finalState,
  missingService,
  stateArg,
} from './services/state.js';
import { when } from './parts/text.js';

const args = {
  name: arg.str('Name of the service.', { required: true }),
  state: stateArg,
  enabled: enabledArg,
  use: arg.str(
    'The module that does the work, such as `systemd` or `sysvinit`. By default, the one that suits the host.',
    {
      default: 'auto',
    },
  ),
  arguments: arg.str('More words for an init script.', { aliases: ['args'] }),
  pattern: arg.str('Text in the process list that shows it is running, for an init script that cannot say.'),
  runlevel: arg.str('The OpenRC run level that `enabled` is about. By default, `default`.'),
  sleep: arg.int("Seconds between an init script's stop and start in a restart."),
};

type Args = ArgumentsOf<typeof args>;

const ONLY_FOR_SCRIPTS = ['pattern', 'runlevel', 'sleep', 'arguments'] as const;

function planBackend(backend: string, { name, state, enabled, ...rest }: Args, task: Task): Promise<Plan> {
  const scriptArgs =
    backend === 'sysvinit' ? { arguments: rest.arguments, pattern: rest.pattern, sleep: rest.sleep } : {};
  return task.planModule(backend, new Map([...toDict({ name, state, enabled, ...scriptArgs }), ...task.otherArgs]));
}

function actionSteps(wanted: Args, action: Action, isOpenRc: boolean): Step[] {
  const failure = ({ stdout, stderr }: Output): Result => ({ msg: stderr || stdout });
  if (action !== 'restart' || isOpenRc) return [callScript(wanted, action, failure)];
  // Not every script has `restart`, and a failed stop does not matter if the start works.
  const stop = callScript(wanted, 'stop');
  return [
    { ...stop, script: `(${stop.script}) || :` },
    ...(wanted.sleep ? [['sleep', String(wanted.sleep)]] : []),
    callScript(wanted, 'start', failure),
  ];
}

async function planInitScript(wanted: Args, host: Host, task: Task): Promise<Plan> {
  const { name, state, enabled } = wanted;
  const [unknown] = task.otherArgs.keys();
  if (typeof unknown === 'string') {
    throw new TaskFailure(`Unsupported parameters for (service) module: ${unknown}. This host does not run systemd.`);
  }
  if (state === undefined && enabled === undefined)
    throw new TaskFailure('one of the following is required: state, enabled');
  const found = await readInitService(host, wanted);
  if (!found.exists) throw missingService(name);
  const isOpenRc = found.linker === 'rc-update';
  const action = actionFor(state, found.isRunning);
  const links = linkSteps(name, found, enabled, when(isOpenRc, wanted.runlevel ?? 'default'));
  const onlyActs = task.check && action && links.length === 0;
  return {
    result: onlyActs ? { msg: 'service state changed' } : { name, enabled, state: finalState(state) },
    steps: [...links, ...(action ? actionSteps(wanted, action, isOpenRc) : [])],
  };
}

async function backendOf(host: Host, use: string, task: Task): Promise<string> {
  if (use !== 'auto' && use !== 'service') return use;
  const withSystemd = task.shared('targets that run systemd', () => new Set<string>());
  if (withSystemd.has(host.target)) return 'systemd';
  const found = await survey(host, [initProbe]);
  if (isSystemdRunning(found)) {
    withSystemd.add(host.target);
    return 'systemd';
  }
  const manager = use === 'auto' ? serviceManagerOf(found) : use;
  return manager === 'systemd' || manager === 'sysvinit' ? manager : 'service';
}

export default defineModule({
  name: 'ansible.builtin.service',
  summary: "Start, stop or enable a service with the host's own service manager.",
  notes: [
    'For systemd, System V init scripts and OpenRC. Other arguments, such as `daemon_reload`, go to the module that does the work.',
    'OpenRC and chkconfig have not been tested on a real machine.',
  ],
  args,
  takesOtherArgs: true,
  examples: [{ name: 'nginx', state: 'started', enabled: true }],
  disrupts,
  async plan(wanted, host, task) {
    const use = (wanted.use || 'auto').toLowerCase().replace(/^ansible\.(builtin|legacy)\./, '');
    // Most hosts run systemd, so its reads leave with those that find out.
    const guess = use === 'auto' ? planBackend('systemd', wanted, task) : undefined;
    guess?.catch(() => undefined);
    const backend = await backendOf(host, use, task);
    if (backend === 'service') return planInitScript(wanted, host, task);
    if (backend !== 'systemd') return planBackend(backend, wanted, task);
    for (const name of ONLY_FOR_SCRIPTS) {
      if (wanted[name] !== undefined) task.warn(`Ignoring "${name}" as it is not used in "systemd"`);
    }
    return guess ?? planBackend(backend, wanted, task);
  },
});
