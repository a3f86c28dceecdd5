import {
  attributeChanges,
  type Attributes,
  attributeSteps,
  fileKeys,
  observeFile,
  requireAccounts,
  stateOf,
  type Target,
} from '../../../engine/module/files/index.js';
import type { DataObject, Host, Plan, Result, Step, Task } from '../../../engine/module/index.js';
import { timeChanges, timesDiffer, timeSteps, type WantedTimes } from './file-times.js';

/** What each state of the `file` module starts from. */
export interface Situation {
  readonly host: Host;
  readonly task: Task;
  readonly given: Attributes & {
    readonly path: string;
    readonly src?: string;
    readonly force: boolean;
    readonly follow: boolean;
  };
  /** What is at the path or, where links are followed, at the end of them. */
  readonly target: Target;
  readonly link: { readonly text: string; readonly real: string } | undefined;
  readonly times: WantedTimes;
}

export interface Change {
  readonly steps: readonly Step[];
  readonly before?: DataObject;
  readonly after?: DataObject;
}

export function stateChange(from: Target, state: string, steps: readonly Step[]): Change {
  return stateOf(from.stat) === state ? { steps } : { steps, before: { state: stateOf(from.stat) }, after: { state } };
}

export function timeChange({ times }: Situation, { path, stat }: Target): Change {
  return timesDiffer(stat, times) ? { steps: timeSteps([path], times), ...timeChanges(stat, times) } : { steps: [] };
}

/** Gives `target` the wanted owner, mode and times. */
export function settle(situation: Situation, target: Target, follow = situation.given.follow): Change[] {
  const { given, task } = situation;
  // In a check, an earlier task may be the one that would make the account.
  if (target.stat || !task.check) requireAccounts(target, given);
  const changes = attributeChanges(target, given);
  return [{ ...changes, steps: attributeSteps([target.path], changes, follow) }, timeChange(situation, target)];
}

/** The plan that makes `changes` and describes `shown`. */
export function planOf({ host }: Situation, shown: Target, changes: readonly Change[], result: Result): Plan {
  const side = (key: 'before' | 'after'): DataObject =>
    Object.assign({ path: shown.path }, ...changes.map((change) => change[key])) as DataObject;
  return {
    steps: changes.flatMap((change) => change.steps),
    diff: { before: side('before'), after: side('after') },
    result: { ...result, ...fileKeys(shown) },
    observe: () => observeFile(host, shown),
  };
}
