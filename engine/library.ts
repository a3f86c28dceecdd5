import { checkOptions } from './library-options.js';
import { problemOf } from './report/problem.js';
import * as engine from './run.js';
import { EXIT } from './values/errors.js';

function refusal(...[options, required]: Parameters<typeof checkOptions>): engine.RunResult | undefined {
  try {
    checkOptions(options, required);
    return undefined;
  } catch (cause) {
    const error = problemOf(cause);
    if (typeof options.onEvent === 'function') options.onEvent({ type: 'error', ...error });
    return { exitCode: EXIT.badOptions, hosts: {}, error };
  }
}

/** Runs playbooks, as `play run` does. It prints nothing: `onEvent` hears all. */
export async function run(options: engine.RunOptions): Promise<engine.RunResult> {
  return refusal(options, ['playbooks']) ?? engine.run(options);
}

/** Runs one module on the hosts that match a pattern, as `play adhoc` does. */
export async function adhoc(options: engine.AdhocOptions): Promise<engine.RunResult> {
  return refusal(options, ['pattern', 'module']) ?? engine.adhoc(options);
}
