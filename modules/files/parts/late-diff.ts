import type { Diff, Plan, Result, Task } from '../../../engine/module/index.js';
import { rehearsed } from '../../../engine/module/programs.js';

/** `rehearsed`, for work that learns its diff only by running, and returns it as `diff`. */
export async function rehearsedWithDiff(task: Task, work: () => Promise<Result>): Promise<Plan> {
  const diff: Diff[] = [];
  const plan = await rehearsed(task, async () => {
    const result = await work();
    if (result['diff']) diff.push(result['diff'] as Diff);
    return result;
  });
  return { ...plan, diff };
}
