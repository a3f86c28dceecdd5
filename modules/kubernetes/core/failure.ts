import { PlayError, type Task, TaskFailure, Unreachable } from '../../../engine/module/index.js';

/** Makes a fault, such as a cluster that is not up yet, the module's own, which `failed_when` and `until` may judge. */
export async function judged<T>(task: Task, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const staysAsItIs = error instanceof TaskFailure || error instanceof Unreachable || task.signal.aborted;
    throw error instanceof PlayError && !staysAsItIs ? new TaskFailure(error.message, {}, error) : error;
  }
}
