import { PlayError } from '../values/errors.js';
import type { Dict, Value } from '../values/model.js';

/** A call that is set aside until it is given a variable, the names of all, or a module's result. */
export interface Question {
  readonly need: Dict;
  answer(value: Value): Exchange;
  /** Ends the call. */
  drop(): void;
}

export type Reply = { readonly value: Value } | Question;

/** One request to Python, which can be read as soon as its reply is there, without waiting for a promise. */
export class Exchange {
  /** Rejects only if the request was stopped. */
  readonly ended: Promise<void>;
  stop!: (reason: unknown) => void;
  private wake!: () => void;
  private outcome: Reply | PlayError | undefined;

  constructor() {
    this.ended = new Promise((wake, stop) => Object.assign(this, { wake, stop }));
    this.ended.catch(() => {});
  }

  get hasEnded(): boolean {
    return this.outcome !== undefined;
  }

  end(outcome: Reply | PlayError): void {
    this.outcome = outcome;
    this.wake();
  }

  /** The reply of an exchange that has ended. */
  read(): Reply {
    if (this.outcome instanceof PlayError) throw this.outcome;
    return this.outcome!;
  }

  async reply(): Promise<Reply> {
    await this.ended;
    return this.read();
  }
}
