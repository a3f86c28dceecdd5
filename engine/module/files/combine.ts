import type { Plan, Result } from '../plan.js';

/** One plan that does all of `plans`, in order. Where results share a key, the later one wins. */
export function combinePlans(...plans: readonly Pick<Plan, 'result' | 'diff' | 'steps' | 'observe'>[]): Plan {
  const merged = (results: readonly (Result | undefined)[]): Result => Object.assign({}, ...results) as Result;
  const outcome = async (plan: Plan): Promise<Result> =>
    merged([plan.result, plan.steps?.length ? await plan.observe?.() : undefined]);
  return {
    result: merged(plans.map((plan) => plan.result)),
    diff: plans.flatMap((plan) => plan.diff ?? []),
    steps: plans.flatMap((plan) => plan.steps ?? []),
    observe: async () => merged(await Promise.all(plans.map(outcome))),
  };
}
