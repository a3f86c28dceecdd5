import { Unreachable } from '../host/host.js';
import { type Diff, type Result, type RunChange, TaskFailure, Unstartable } from '../module/plan.js';
import type { Written } from '../playbook/tree.js';
import type { Problem, Status } from '../report/events.js';
import { problemAt, problemOf } from '../report/problem.js';
import { toDict } from '../values/convert.js';
import { PlayError } from '../values/errors.js';
import { type Dict, sourceText, type Value } from '../values/model.js';
import { isTruthy, toText } from '../values/python.js';
import { callStringMethod } from '../values/python-strings.js';
import type { Position } from '../values/source.js';

/** What came of a task, or of one item of its loop, on one host. */
export interface Outcome {
  readonly result: Dict;
  problem?: Problem;
  diffs?: readonly Diff[];
  verbose?: boolean;
  delegate?: string;
  /** The host that its facts and variables belong to, if not the task's own. */
  factsFor?: string;
  change?: RunChange;
  notify?: readonly string[];
  /** It may have altered what a later item would read. */
  acted?: boolean;
  /** It stopped before its module could answer: a template failed, the host was lost or time ran out. */
  aborted?: boolean;
  /** The module's arguments, evaluated. */
  args?: Dict;
  /** Gives the `invocation` key, which only a loop's `results` and `ansible_failed_result` keep. */
  invocation?: () => Value | undefined;
  removes?: boolean;
  unpredicted?: string;
  /** An include's arguments, evaluated. */
  inclusion?: Dict;
}

export function isSet(result: Dict, key: string): boolean {
  return isTruthy(result.get(key) ?? false);
}

export function statusOf(result: Dict): Status {
  if (isSet(result, 'unreachable')) return 'unreachable';
  if (isSet(result, 'failed')) return 'failed';
  if (isSet(result, 'skipped')) return 'skipped';
  return isSet(result, 'changed') ? 'changed' : 'ok';
}

export function skippedBy({ value }: Written): Outcome {
  const reason = { skip_reason: 'Conditional result was False', false_condition: sourceText(value) ?? value };
  return { result: toDict({ changed: false, skipped: true, ...reason }) };
}

/** Adds the keys that every module's result has. */
export function completed(returned: Result, fromHost = true): Dict {
  const result = toDict(returned);
  for (const stream of fromHost ? ['stdout', 'stderr'] : []) {
    const text = result.get(stream);
    if (typeof text !== 'string' || result.has(`${stream}_lines`)) continue;
    result.set(`${stream}_lines`, callStringMethod(text, 'splitlines'));
  }
  const rc = result.get('rc') ?? 0;
  if (!result.has('failed')) result.set('failed', rc !== 0 && rc !== '0');
  if (!result.has('changed')) result.set('changed', false);
  if (isSet(result, 'failed')) result.set('exception', '(traceback unavailable)');
  return result;
}

/** Every failure has these keys, even one that only `failed_when` or `until` made. */
export function explain(failure: Dict): void {
  if (!failure.has('msg')) failure.set('msg', 'Task failed: Action failed: Unknown error.');
  if (!failure.has('exception')) failure.set('exception', '(traceback unavailable)');
}

export function moduleProblem(result: Dict, position: Position | undefined, hint?: string, by = 'Module'): Problem {
  const message = toText(result.get('msg') ?? 'Unknown error.');
  return problemAt(`Task failed: ${by} failed: ${message}`, position, hint);
}

/** The outcome of a task that threw. `position` is the task's, for an error that has none. */
export function failureOf(error: unknown, position: Position | undefined): Outcome {
  const at = (error instanceof PlayError ? error.position : undefined) ?? position;
  if (error instanceof TaskFailure) {
    const result = completed({ ...error.result, msg: error.message, failed: true });
    if (result.has('timedout')) return { result, problem: problemAt(error.message, at), acted: true, aborted: true };
    return {
      result,
      problem: moduleProblem(result, at, error.hint),
      acted: true,
      aborted: error instanceof Unstartable,
    };
  }
  const { message, hint } = problemOf(error);
  const msg = `Task failed: ${message}`;
  const result =
    error instanceof Unreachable
      ? toDict({ unreachable: true, msg, exception: '(traceback unavailable)', changed: false })
      : completed({ msg, failed: true });
  return { result, problem: problemAt(msg, at, hint), acted: true, aborted: true };
}

/** What is shown of a `no_log` task's result. */
export function censored(result: Dict): Dict {
  const reason = "the output has been hidden due to the fact that 'no_log: true' was specified for this result";
  return toDict({
    censored: reason,
    attempts: result.get('attempts'),
    changed: result.get('changed'),
    retries: result.get('retries'),
  });
}
