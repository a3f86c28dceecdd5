/** Lets a limited number of things happen at once, in the order they asked. */
export class Slots {
  private taken = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(private size: number) {}

  async take(): Promise<void> {
    if (this.taken < this.size) this.taken++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  give(): void {
    const next = this.taken <= this.size ? this.waiting.shift() : undefined;
    if (next) next();
    else this.taken--;
  }

  async use<T>(work: () => Promise<T>): Promise<T> {
    await this.take();
    try {
      return await work();
    } finally {
      this.give();
    }
  }

  shrink(): void {
    this.size = Math.max(1, this.size - 1);
  }
}
