import { TaskFailure } from '../module/plan.js';

/** A task's time limit. Its clock runs only while the module does, not while the task waits for its turn. */
export class Deadline {
  readonly signal: AbortSignal;
  private readonly controller: AbortController | undefined;

  constructor(
    private readonly seconds: number,
    private readonly outer: AbortSignal,
    mayBeLimitedLater: boolean,
  ) {
    this.controller = seconds > 0 || mayBeLimitedLater ? new AbortController() : undefined;
    this.signal = this.controller ? AbortSignal.any([outer, this.controller.signal]) : outer;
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
    this.outer.throwIfAborted();
    if (seconds <= 0) return job();
    let timer: NodeJS.Timeout | undefined;
    const expiry = new Promise<never>((_, reject) => {
      timer = setTimeout(
        () => {
          const error = failure();
          reject(error);
          this.controller?.abort(error);
        },
        Math.min(seconds * 1000, 2 ** 31 - 1),
      );
    });
    try {
      return await Promise.race([expiry, job()]);
    } finally {
      clearTimeout(timer);
    }
  }
}
