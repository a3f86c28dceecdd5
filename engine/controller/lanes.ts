import { addTo } from '../support/maps.js';

export interface LaneLimits {
  /** How many jobs run at once, not counting slow ones. */
  readonly width: number;
  /** A job that has run for this long is slow, and lets the next one start beside it. */
  readonly patienceMs: number;
  /** These two count slow jobs as well. */
  readonly most: number;
  readonly mostPerTenant: number;
}

/** Runs few jobs at once while they are quick, and more when some are slow. Tenants take turns. */
export class Lanes {
  private readonly waiting = new Map<string, (() => void)[]>();
  private readonly running = new Map<string, number>();
  private total = 0;
  private quick = 0;

  constructor(private readonly limits: LaneLimits) {}

  async run<T>(tenant: string, job: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      addTo(this.waiting, tenant, start);
      this.admit();
    });
    let isQuick = true;
    const makeWay = (): void => {
      if (isQuick) this.quick -= 1;
      isQuick = false;
      this.admit();
    };
    const timer = setTimeout(makeWay, this.limits.patienceMs);
    try {
      return await job();
    } finally {
      clearTimeout(timer);
      this.count(tenant, -1);
      makeWay();
    }
  }

  private count(tenant: string, change: number): void {
    const count = (this.running.get(tenant) ?? 0) + change;
    if (count > 0) this.running.set(tenant, count);
    else this.running.delete(tenant);
    this.total += change;
  }

  private admit(): void {
    const { width, most, mostPerTenant } = this.limits;
    for (const [tenant, queue] of this.waiting) {
      if (this.quick >= width || this.total >= most) return;
      if ((this.running.get(tenant) ?? 0) >= mostPerTenant) continue;
      const start = queue.shift()!;
      // To the back of the line, where this loop meets it again.
      this.waiting.delete(tenant);
      if (queue.length > 0) this.waiting.set(tenant, queue);
      this.count(tenant, 1);
      this.quick += 1;
      start();
    }
  }
}
