import type { Host, Output } from '../host/host.js';
import { allInOrder } from '../support/in-order.js';
import type { Argument, ArgumentSpec } from './arguments.js';
import { type Plan, type Result, type Step, TaskFailure } from './plan.js';

function mayExpand(argument: Argument, value: unknown): boolean {
  if (Array.isArray(value)) return value.some((item) => argument.element && mayExpand(argument.element, item));
  return argument.kind === 'path' && typeof value === 'string' && /^~|\$/.test(value);
}

/** Expands `~` and `$NAME` in the arguments that are paths on the host. */
export async function expandPaths(spec: ArgumentSpec, values: Record<string, unknown>, host: Host): Promise<void> {
  for (const name in spec) {
    const value = values[name] as string | string[];
    if (!mayExpand(spec[name]!, value)) continue;
    values[name] = await (Array.isArray(value)
      ? Promise.all(value.map((path) => host.expandPath(path)))
      : host.expandPath(value));
  }
}

function stepFailure(step: Step, output: Output): TaskFailure {
  const { rc, stdout, stderr } = output;
  const custom = 'onFailure' in step ? step.onFailure?.(output) : undefined;
  const result = custom ?? { rc, stdout, stderr };
  const msg = result['msg'] ?? (stderr.trim() || stdout.trim() || `A command exited with status ${rc}.`);
  return new TaskFailure(typeof msg === 'string' ? msg : 'The module failed.', result);
}

/** Runs steps in one round trip, and fails the task if one of them fails. */
export async function runSteps(steps: readonly Step[], host: Host): Promise<Output[]> {
  const outputs = await host.runUntilFailure(steps);
  const last = outputs.at(-1);
  if (last && last.rc !== 0) throw stepFailure(steps[outputs.length - 1]!, last);
  return outputs;
}

async function runAndObserve({ steps = [], observe, report }: Plan, host: Host): Promise<Result> {
  if (steps.length === 0) return {};
  // A failed step explains more than the reads behind it, so it is reported first.
  const [outputs, observed] = await allInOrder([runSteps(steps, host), observe?.()]);
  return { ...observed, ...report?.(outputs) };
}

export function acts(plan: Plan): boolean {
  return plan.apply !== undefined || (plan.steps?.length ?? 0) > 0;
}

/** Carries out a plan or, in a check, reports what doing so would give. */
export async function carryOut(plan: Plan, host: Host, check: boolean): Promise<Result> {
  if (!acts(plan)) return plan.result ?? {};
  const stepped = (plan.steps?.length ?? 0) > 0 ? { changed: true } : {};
  if (check) return { ...plan.result, ...(plan.apply && (plan.predicted ?? { changed: true })), ...stepped };
  const observed = await runAndObserve(plan, host);
  return { ...plan.result, ...observed, ...(await plan.apply?.()), ...stepped };
}
