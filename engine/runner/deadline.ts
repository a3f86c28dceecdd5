import { setTimeout as sleep } from 'node:timers/promises';
import { TaskFailure } from '../module/plan.js';
import type { Run } from './state.js';

/** How long the end of a run waits for a module that timed out to tidy up. */
const TIDYING_MS = 10_000;

/** A task's time limit. Its clock runs only while the module does, not while the task waits for its turn. */
export class Deadline {
  readonly signal: AbortSignal;
  private readonly controller: AbortController | undefined;

  constructor(
    private readonly seconds: number,
    private readonly run: Pick<Run, 'signal' | 'shared'>,
    mayBeLimitedLater: boolean,
  ) {
    this.controller = seconds > 0 || mayBeLimitedLater ? new AbortController() : undefined;
    this.signal = this.controller ? AbortSignal.any([run.signal, this.controller.signal]) : run.signal;
  }

  /** Runs `job` under the task's `timeout`. */
  during<T>(job: () => Promise<T>): Promise<T> {
    const { seconds } = this;
    return this.limited(seconds, job, () => {
      return new TaskFailure(`Task failed: Timed out after ${seconds} second(s).`, {
        timedout: { frame: '', period: seconds },
      });
    });
  }

  /** Stops `job` and the host's commands after `seconds`, if that is more than zero. */
  async limited<T>(seconds: number, job: () => Promise<T>, failure: () => Error): Promise<T> {
    this.run.signal.throwIfAborted();
    if (seconds <= 0) return job();
    const working = job();
    let timer: NodeJS.Timeout | undefined;
    const expiry = new Promise<never>((_, reject) => {
      timer = setTimeout(
        () => {
          const error = failure();
          reject(error);
          this.controller?.abort(error);
          this.run.shared.atEnd(() => Promise.race([working, sleep(TIDYING_MS, undefined, { ref: false })]));
        },
        Math.min(seconds * 1000, 2 ** 31 - 1),
      );
    });
    try {
      return await Promise.race([expiry, working]);
    } finally {
      clearTimeout(timer);
    }
  }
}
