import { Lanes } from '../lanes.js';
import { Stall } from '../stall.js';
import type { Expansion, Job } from './job.js';
import { RenderProcess } from './process.js';

/** One process is enough until a job is slow. No namespace can hold them all. */
const LANES = { width: 1, patienceMs: 500, most: 4, mostPerTenant: 2 };

/** Expands Templates in other processes, so that one that never ends or fills the memory costs only its own turn. */
export class Renderer {
  private readonly lanes = new Lanes(LANES);
  private readonly busy = new Set<RenderProcess>();
  private spare: RenderProcess | undefined;
  private isClosed = false;

  constructor(readonly limits: Job['limits']) {
    this.spare = new RenderProcess(limits);
  }

  async render(job: Job, signal?: AbortSignal): Promise<Expansion> {
    const outcome = await this.lanes.run(job.release.namespace, () => this.inProcess(job, signal));
    if (typeof outcome === 'string') throw new Stall('RenderFailed', outcome, 'never');
    return outcome;
  }

  close(): void {
    this.isClosed = true;
    for (const process of [this.spare, ...this.busy]) process?.end();
  }

  private async inProcess(job: Job, signal: AbortSignal | undefined): Promise<Expansion | string> {
    signal?.throwIfAborted();
    const process = this.spare?.isAlive ? this.spare : new RenderProcess(this.limits);
    const stop = (): void => process.end();
    this.spare = undefined;
    this.busy.add(process);
    signal?.addEventListener('abort', stop);
    try {
      const { outcome, isSpent } = await process.render(job);
      if (isSpent) process.end();
      return outcome;
    } finally {
      signal?.removeEventListener('abort', stop);
      this.putBack(process);
    }
  }

  /** One process is kept ready for the next change, and no more. */
  private putBack(process: RenderProcess): void {
    this.busy.delete(process);
    if (this.spare?.isAlive || this.isClosed) process.end();
    else this.spare = process.isAlive ? process : new RenderProcess(this.limits);
  }
}
