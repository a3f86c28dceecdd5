import { backoffMs, LONGEST_PAUSE_MS } from './backoff.js';
import { Lanes } from './lanes.js';

const LANES = { width: 8, patienceMs: 1000, most: 256, mostPerTenant: 32 };
/** Repairs past this many, with no calm between them, are a fight with another writer. */
const FREE_REPAIRS = 10;
const CALM_MS = 5000;
const SLOW_MS = 500;

/** When to try again if nothing changes. `gone` forgets the Template. */
export type Retry = 'never' | 'soon' | 'late' | 'gone';

/** One go at one Template. */
export class Turn {
  private readonly controller = new AbortController();
  private isWaiting = false;
  /** Its result is no longer wanted. */
  isSuperseded = false;

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  /** From now on it is only waiting, perhaps for minutes, so a newer change cuts it short. */
  beginWait(): void {
    this.isWaiting = true;
    if (this.isSuperseded) this.abort();
  }

  /** For work that writes nothing. Once it proves slow, a newer change cuts it short too. */
  async dispensable<T>(work: Promise<T>): Promise<T> {
    const timer = setTimeout(() => this.beginWait(), SLOW_MS);
    try {
      return await work;
    } finally {
      clearTimeout(timer);
      this.isWaiting = false;
    }
  }

  supersede(): void {
    this.isSuperseded = true;
    if (this.isWaiting) this.abort();
  }

  abort(): void {
    this.controller.abort();
  }
}

interface Entry {
  /** Set from when it gets in line until it has ended. */
  work?: Promise<void>;
  turn?: Turn;
  isDue: boolean;
  timer?: NodeJS.Timeout;
  failures: number;
  repairs: number;
  calmAt: number;
}

/** Gives each Template (`namespace/name`) one turn at a time, however often it is woken, and backs off. */
export class Queue {
  private readonly entries = new Map<string, Entry>();
  private readonly lanes = new Lanes(LANES);
  private isClosed = false;

  /** `reconcile` must not reject. */
  constructor(private readonly reconcile: (key: string, turn: Turn) => Promise<Retry>) {}

  /** The Template or its values have changed. */
  changed(key: string): void {
    const entry = this.entries.get(key) ?? { isDue: false, failures: 0, repairs: 0, calmAt: 0 };
    this.entries.set(key, entry);
    entry.failures = 0;
    entry.turn?.supersede();
    this.start(key, entry);
  }

  /** One of its objects is no longer as it was applied. */
  drifted(key: string): void {
    const entry = this.entries.get(key);
    if (!entry || entry.isDue || entry.timer) return;
    entry.repairs = Date.now() > entry.calmAt ? 1 : entry.repairs + 1;
    const pause = entry.repairs > FREE_REPAIRS ? backoffMs(entry.repairs - FREE_REPAIRS) : 0;
    entry.calmAt = Date.now() + pause + CALM_MS;
    this.startAfter(pause, key, entry);
  }

  /** Starts nothing more, and ends once the turns under way have. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const { timer, turn } of this.entries.values()) {
      clearTimeout(timer);
      turn?.supersede();
    }
    await Promise.all([...this.entries.values()].flatMap(({ work }) => work ?? []));
  }

  abort(): void {
    for (const { turn } of this.entries.values()) turn?.abort();
  }

  private startAfter(pauseMs: number, key: string, entry: Entry): void {
    clearTimeout(entry.timer);
    if (!this.isClosed) entry.timer = setTimeout(() => this.start(key, entry), pauseMs);
  }

  private start(key: string, entry: Entry): void {
    clearTimeout(entry.timer);
    entry.timer = undefined;
    entry.isDue = true;
    entry.work ??= this.work(key, entry);
  }

  private async work(key: string, entry: Entry): Promise<void> {
    let retry: Retry;
    do retry = await this.lanes.run(key.split('/')[0]!, () => this.takeTurn(key, entry));
    while (entry.isDue && !this.isClosed);
    entry.work = undefined;
    entry.failures = retry === 'soon' ? entry.failures + 1 : 0;
    if (retry === 'soon') this.startAfter(backoffMs(entry.failures), key, entry);
    else if (retry === 'late') this.startAfter(LONGEST_PAUSE_MS, key, entry);
    else if (retry === 'gone') {
      clearTimeout(entry.timer);
      this.entries.delete(key);
    }
  }

  private async takeTurn(key: string, entry: Entry): Promise<Retry> {
    if (this.isClosed) return 'never';
    entry.isDue = false;
    entry.turn = new Turn();
    const retry = await this.reconcile(key, entry.turn);
    entry.turn = undefined;
    return retry;
  }
}
