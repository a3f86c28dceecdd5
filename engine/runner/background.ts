import { setTimeout as sleep } from 'node:timers/promises';
import { type Host, Unreachable } from '../host/host.js';
import { carryOut } from '../module/carry-out.js';
import { toInteger } from '../values/coerce.js';
import { overtimeMessage } from '../module/jobs/detached.js';
import { type Plan, type Result, TaskFailure } from '../module/plan.js';
import type { Task } from '../module/task.js';
import type { ModuleTask } from '../playbook/tree.js';
import { toJs } from '../values/convert.js';
import type { Deadline } from './deadline.js';
import { evaluated } from './keywords.js';
import { failureOf } from './outcome.js';
import type { Turn } from './turn.js';

const FIRST_POLL_MS = 20;

/** A task's `async` and `poll`, in seconds. */
export interface Background {
  readonly limit: number;
  readonly poll: number;
}

export async function backgroundOf(
  { task, place }: Turn<ModuleTask>,
  { templates }: Task,
): Promise<Background | undefined> {
  const limit = await evaluated('async', task.async, toInteger, templates);
  if (!limit) return undefined;
  return {
    limit,
    poll: (await evaluated('poll', task.poll, toInteger, templates)) ?? place.batch.run.project.settings.pollInterval,
  };
}

function overran({ limit }: Background, result: Result = {}): TaskFailure {
  return new TaskFailure(`async task did not complete within the requested time - ${limit}s`, result);
}

/** Polls sooner than `poll` at first, so that a short job does not wait out a long interval. */
async function awaitJob(jid: Result[string], background: Background, host: Host, task: Task): Promise<Result> {
  const ask = async (mode: string): Promise<Result> =>
    carryOut(await task.planModule('ansible.builtin.async_status', { jid, mode }), host, false);
  const end = Date.now() + background.limit * 1000;
  for (let pause = FIRST_POLL_MS; ; pause *= 1.5) {
    await sleep(Math.min(pause, background.poll * 1000, Math.max(end - Date.now(), 0)), undefined, {
      signal: task.signal,
    });
    const isLast = Date.now() >= end;
    try {
      const status = await ask('status');
      const isStopped = status['msg'] === overtimeMessage(background.limit);
      if (status['finished'] && !isStopped) return await ask('cleanup').then(() => status);
      if (isLast || isStopped) throw overran(background, { async_result: status });
    } catch (error) {
      // Surviving a lost connection is much of what `async` is for.
      if (isLast || !(error instanceof Unreachable)) throw error;
    }
  }
}

/** Runs a plan as `async` asks. A module that cannot leave its work on the host runs it from here, until play ends. */
export async function runInBackground(
  background: Background,
  plan: Plan,
  host: Host,
  task: Task,
  deadline: Deadline,
): Promise<Result> {
  if (plan.detach && !task.check) {
    const started = await plan.detach(background.limit);
    return background.poll > 0 ? awaitJob(started['ansible_job_id'], background, host, task) : started;
  }
  const id = `j${Math.floor(Math.random() * 1e12)}.${process.pid}`;
  const job = { ansible_job_id: id, started: true, results_file: '' };
  const running = deadline.limited(
    background.limit,
    () => carryOut(plan, host, task.check),
    () => overran(background),
  );
  if (background.poll > 0) return { ...job, finished: true, ...(await running) };

  const entry: { result?: Result } = {};
  task.shared('async-jobs', () => new Map<string, typeof entry>()).set(id, entry);
  const finished = running
    .catch((error: unknown) => toJs(failureOf(error, task.position).result) as Result)
    .then((result) => void (entry.result = result));
  void task.shared(`async-job ${id}`, () => finished, { dispose: (pending) => pending });
  return { ...job, finished: false, changed: true };
}
