/** Lets at most `size` jobs run at once, in the order they came. */
export class Limiter {
  private running = 0;
  private readonly waiting: (() => void)[] = [];
  private next = 0;

  constructor(public size: number) {}

  async run<T>(job: () => Promise<T>): Promise<T> {
    const turn = this.take();
    if (turn) await turn;
    try {
      return await job();
    } finally {
      this.give();
    }
  }

  /** Takes a place until `give` is called. Gives a promise only if there is a wait. */
  take(): Promise<void> | undefined {
    if (this.running >= this.size) return new Promise((admit) => this.waiting.push(admit));
    this.running++;
    return undefined;
  }

  give(): void {
    this.running--;
    // More than one may fit, if `size` has grown.
    for (; this.running < this.size && this.next < this.waiting.length; this.running++) this.waiting[this.next++]!();
    if (this.next === this.waiting.length) [this.next, this.waiting.length] = [0, 0];
  }

  shrink(): void {
    this.size = Math.max(1, this.size - 1);
  }
}
