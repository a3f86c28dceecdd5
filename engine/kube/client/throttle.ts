import { Limiter } from '../../support/limiter.js';

const WIDEST = 32;

/** Limits the requests in flight. The limit halves when the server pushes back, and grows again as it keeps up. */
export class Throttle extends Limiter {
  private width = WIDEST;

  constructor() {
    super(WIDEST);
  }

  narrow(): void {
    this.setWidth(Math.max(1, this.width / 2));
  }

  widen(): void {
    this.setWidth(Math.min(WIDEST, this.width + 1 / this.width));
  }

  private setWidth(width: number): void {
    this.width = width;
    this.size = Math.floor(width);
  }
}
