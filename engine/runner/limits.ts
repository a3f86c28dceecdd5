/** Makes jobs that name the same key take turns. A job queues for all of its keys at once, so none can deadlock. */
export class Locks {
  private readonly last = new Map<string, Promise<void>>();

  async holding<T>(keys: readonly string[], job: () => Promise<T>): Promise<T> {
    if (keys.length === 0) return job();
    const earlier = keys.flatMap((key) => this.last.get(key) ?? []);
    let release!: () => void;
    const done = new Promise<void>((settle) => (release = settle));
    for (const key of keys) this.last.set(key, done);
    try {
      if (earlier.length > 0) await Promise.all(earlier);
      return await job();
    } finally {
      for (const key of keys) if (this.last.get(key) === done) this.last.delete(key);
      release();
    }
  }
}

/** Like `Promise.all`, but a failure is thrown only once every job has ended. */
export async function allFinished<T>(jobs: readonly Promise<T>[]): Promise<T[]> {
  return (await Promise.allSettled(jobs)).map((job) => {
    if (job.status === 'rejected') throw job.reason;
    return job.value;
  });
}
