import { arg, defineModule, type Output, type Result, type Step } from '../../engine/module/index.js';
import { callScript, type InitService, linkSteps, readInitService } from './services/init-scripts.js';
import { type Action, actionFor, disrupts, enabledArg, missingService, stateArg } from './services/state.js';

function actionSteps(service: InitService & { sleep: number }, action: Action | undefined): Step[] {
  const call = (verb: string): Step =>
    callScript(service, verb, ({ rc, stdout, stderr }) => ({
      msg: `Failed to ${action} service: ${service.name}`,
      rc,
      stdout,
      stderr,
    }));
  if (action === 'restart') return [call('stop'), ['sleep', String(service.sleep)], call('start')];
  return action ? [call(action)] : [];
}

function outcome(changed: boolean, output: Output | undefined): Result {
  const { rc = null, stdout = null, stderr = null } = (changed && output) || {};
  return { changed, rc, stdout, stderr };
}

export default defineModule({
  name: 'ansible.builtin.sysvinit',
  summary: 'Start, stop or enable a service by its System V init script.',
  args: {
    name: arg.str('Name of the script in /etc/init.d.', { required: true, aliases: ['service'] }),
    state: stateArg,
    enabled: enabledArg,
    runlevels: arg.list(arg.str(''), "The run levels that `enabled` is about. By default, the script's own."),
    arguments: arg.str('More words for the script.', { aliases: ['args'] }),
    pattern: arg.str('Text in the process list that shows it is running, for a script that cannot say.'),
    sleep: arg.int('Seconds between the stop and the start of a restart.', { default: 1 }),
    daemonize: arg.bool('Has no effect: scripts always run detached from the connection.', { default: false }),
  },
  requiredOneOf: [['state', 'enabled']],
  examples: [{ name: 'apache2', state: 'started', enabled: true }],
  disrupts,
  async plan(wanted, host) {
    const { name, state, enabled, runlevels } = wanted;
    const found = await readInitService(host, wanted);
    if (!found.exists) throw missingService(name, '');
    const links = linkSteps(name, found, enabled, runlevels ?? []);
    const actions = actionSteps({ ...wanted, isDirect: true }, actionFor(state, found.isRunning));
    const report = (outputs: readonly Output[]): Result => ({
      name,
      status: {
        enabled: { ...outcome(links.length > 0, outputs[links.length - 1]), runlevels },
        ...(state && { [state]: outcome(actions.length > 0, outputs.at(-1)) }),
      },
    });
    return { result: report([]), steps: [...links, ...actions], report };
  },
});
