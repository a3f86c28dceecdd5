import type { SharedOptions } from '../module/task.js';

/** Values that modules share for one lifetime: a run, a play or a task. */
export class SharedValues {
  private readonly values = new Map<string, unknown>();
  private readonly disposals: (() => unknown)[] = [];

  get<T>(key: string, create: () => T, dispose: SharedOptions<T>['dispose']): T {
    if (!this.values.has(key)) {
      const value = create();
      this.values.set(key, value);
      if (dispose) this.atEnd(() => dispose(value));
    }
    return this.values.get(key) as T;
  }

  atEnd(work: () => unknown): void {
    this.disposals.unshift(work);
  }

  async dispose(): Promise<void> {
    this.values.clear();
    // One that failed to open has already failed its task.
    await Promise.allSettled(this.disposals.splice(0).map(async (dispose) => dispose()));
  }
}
