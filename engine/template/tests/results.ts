import { type Dict, isDict } from '../../values/model.js';
import { isOn, requireDict } from '../filters/support.js';
import type { Test } from '../library.js';
import { named } from './comparisons.js';
import { simpleTest } from './kinds.js';

function resultTest(summary: string, holds: (result: Dict) => boolean): Test {
  return simpleTest(summary, (value) => holds(requireDict(value)));
}

function hasChanged(result: Dict): boolean {
  const items = result.get('results');
  if (result.has('changed') || !Array.isArray(items)) return isOn(result.get('changed'));
  return items.some((item) => isDict(item) && isOn(item.get('changed')));
}

function hasTimedOut(result: Dict): boolean {
  const timeout = result.get('timedout');
  return isDict(timeout) && isOn(timeout.get('period'));
}

/** The result of a task that was not asynchronous has no such key, and has started and finished. */
const reached = (stage: string) => (result: Dict) => !result.has(stage) || isOn(result.get(stage));

export const RESULT_TESTS = {
  ...named(
    ['failed', 'failure'],
    resultTest('The task failed.', (result) => isOn(result.get('failed'))),
  ),
  ...named(
    ['succeeded', 'success', 'successful'],
    resultTest('The task did not fail.', (result) => !isOn(result.get('failed'))),
  ),
  ...named(['changed', 'change'], resultTest('The task changed something.', hasChanged)),
  ...named(
    ['skipped', 'skip'],
    resultTest('The task was skipped.', (result) => isOn(result.get('skipped'))),
  ),
  unreachable: resultTest('The host could not be reached.', (result) => isOn(result.get('unreachable'))),
  reachable: resultTest('The host was reached.', (result) => !isOn(result.get('unreachable'))),
  timedout: resultTest('The task ran out of time.', hasTimedOut),
  started: resultTest('The asynchronous task has started.', reached('started')),
  finished: resultTest('The asynchronous task has finished.', reached('finished')),
};
