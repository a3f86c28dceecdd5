const WIDEST = 32;

/** Limits the requests in flight. The limit halves when the server pushes back, and grows again as it keeps up. */
export class Throttle {
  private width = WIDEST;
  private running = 0;
  private readonly waiting = new Set<() => void>();

  async run<T>(request: () => Promise<T>): Promise<T> {
    if (this.running + 1 <= this.width) this.running += 1;
    else await new Promise<void>((start) => this.waiting.add(start));
    try {
      return await request();
    } finally {
      this.running -= 1;
      for (const start of this.waiting) {
        if (this.running + 1 > this.width) break;
        this.waiting.delete(start);
        this.running += 1;
        start();
      }
    }
  }

  narrow(): void {
    this.width = Math.max(1, this.width / 2);
  }

  widen(): void {
    this.width = Math.min(WIDEST, this.width + 1 / this.width);
  }
}
