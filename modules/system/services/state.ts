import { arg, TaskFailure } from '../../../engine/module/index.js';

export const stateArg = arg.choice(
  ['reloaded', 'restarted', 'started', 'stopped'],
  '`started` and `stopped` act only if needed; `restarted` and `reloaded` always act.',
);

export const enabledArg = arg.bool('Whether it starts at boot.');

export type ServiceState = typeof stateArg.type;
export type Action = 'start' | 'stop' | 'restart' | 'reload';

export function disrupts({ state }: { state: ServiceState }): boolean {
  return state === 'restarted' || state === 'stopped';
}

/** What brings a service to `state`. One that is not running is started in place of a restart or reload. */
export function actionFor(state: ServiceState, isRunning: boolean): Action | undefined {
  if (state === undefined) return undefined;
  if (state === 'stopped') return isRunning ? 'stop' : undefined;
  if (!isRunning) return 'start';
  return ({ started: undefined, restarted: 'restart', reloaded: 'reload' } as const)[state];
}

/** The state that a service is left in. */
export function finalState(state: ServiceState): ServiceState {
  return state === undefined || state === 'stopped' ? state : 'started';
}

export function missingService(name: string, where = 'host'): TaskFailure {
  return new TaskFailure(`Could not find the requested service ${name}: ${where}`);
}
